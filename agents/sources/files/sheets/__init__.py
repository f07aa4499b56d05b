"""What the readers of CSV files and workbooks are built from."""
