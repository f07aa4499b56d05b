description: A newsletter blurb that leads readers to the article.
audience: Subscribers deciding what to open.
voice: Warm and brisk.
outline:
  - One paragraph on what the article finds, and why that matters.
length:
  words: {about: 60, at_most: 100}
  characters_if_language_has_no_spaces: {about: 150, at_most: 250}
rules:
  markdown_limited_to: [bold, italics]
