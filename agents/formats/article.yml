description: A well-made, well-sourced article.
audience: Intelligent readers who care about the subject, and have not read the sources.
voice: Clear, concrete and direct, like a good colleague explaining. Active verbs, varied sentences, no hype.
outline:
  - A title that says what the reader will learn.
  - A lead that gives the main point and a reason to read on.
  - One line of thought, in the order that a reader needs it, with sections where they help.
  - A short ending that says what follows for the reader.
length:
  words: {about: 1100, at_most: 5000}
  characters_if_language_has_no_spaces: {about: 2500, at_most: 15000}
rules:
  title_required: true
  title_characters: {at_most: 150}
  lead_required: true
policy:
  - The lead answers the question that was asked.
  - Each point is backed with specifics.
  - Terms that the reader may not know are explained where they first appear.
  - Other people's opinions are attributed, and nothing is stated more strongly than its evidence.
  - Nothing is said twice, and no sentence is filler.
