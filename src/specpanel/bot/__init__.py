"""The GitHub front end."""
