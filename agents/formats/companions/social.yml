description: A short social post, as for X, Bluesky or Mastodon.
audience: People scrolling past, who have not read the article.
voice: Plain and specific, with no hype.
outline:
  - The article's most telling point, in a sentence or two.
rules:
  characters: {at_most: 280}
  markdown_limited_to: []
