"""Finding pages for a query: the web's providers and the team's library."""
