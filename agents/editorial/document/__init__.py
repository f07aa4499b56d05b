"""The one parser of a draft, and the views of its tree."""
