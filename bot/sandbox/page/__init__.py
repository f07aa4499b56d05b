"""The page behind `copydesk try`: a screen for the stand-in Slack, with no product logic."""
