description: A well-made, well-sourced article.
audience: The people most likely to want this piece, who know the basics of its field.
voice: Clear, concrete and direct, with no hype.
outline:
  - A title, a lead on the main point, and then whatever shape suits the piece.
length:
  words: {about: 1100, at_most: 5000}
  characters_if_language_has_no_spaces: {about: 2500, at_most: 15000}
rules:
  title_required: true
  title_characters: {at_most: 150}
  lead_required: true
policy:
  - The piece answers what was asked, with specifics.
  - Other people's opinions are attributed, and nothing is stated more strongly than its evidence.
  - Nothing is said twice, and no sentence is filler.
