description: A longer social post, as for LinkedIn or Facebook.
audience: People in the article's field, who have not read it.
voice: Direct and personable, with no hype.
outline:
  - A first line that makes the main point by itself.
  - Two or three short paragraphs of specifics.
rules:
  characters: {about: 900, at_most: 3000}
  markdown_limited_to: [lists]
