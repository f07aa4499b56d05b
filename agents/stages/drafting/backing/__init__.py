"""The pages and passages that a draft is written from and checked against."""
