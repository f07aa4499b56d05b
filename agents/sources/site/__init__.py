"""The site on disk that a draft belongs to, and the file behind each of its links."""
