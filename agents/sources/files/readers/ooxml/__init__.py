"""What Word files, decks and workbooks share: parts, number formats, equations and charts."""
