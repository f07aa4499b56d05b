"""`copydesk doctor`: tries each thing that the bot depends on, and gives the fix for a problem."""
