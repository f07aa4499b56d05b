"""What each command other than `serve` does. cli.py holds their arguments."""
