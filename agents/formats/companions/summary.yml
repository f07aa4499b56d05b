description: A summary that stands apart from the article.
audience: People who will read only this.
voice: Neutral and exact.
outline:
  - The main point, then what supports it, with the caveats that matter.
length:
  words: {about: 150, at_most: 250}
  characters_if_language_has_no_spaces: {about: 400, at_most: 650}
