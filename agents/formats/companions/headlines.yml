description: A set of headline options, to keep and sign off.
audience: The article's editors.
voice: Concrete, and never more than the article bears out.
outline:
  - A numbered list of headlines and nothing else, each from a different angle. Five, unless the request says how many.
rules:
  characters: {at_most: 1200}
  markdown_limited_to: [lists]
