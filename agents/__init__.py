"""The editorial flow. It knows neither Slack nor Redis."""
