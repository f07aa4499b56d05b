"""What Word files and decks share: their parts, equations, charts, diagrams and list numbers."""
