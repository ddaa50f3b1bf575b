"""Commands, state and jobs, shared by the terminal and the bot."""
