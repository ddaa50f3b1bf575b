"""The settings in .github/specpanel.yml."""
