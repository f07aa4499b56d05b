description: A plain, well-sourced article.
audience: Curious readers who are new to the subject.
voice: Plain, exact and calm. Short paragraphs, active verbs, no hype.
outline:
  - A title that says what the piece is about.
  - A lead that gives the main finding.
  - Three to six sections, one idea each, in the order that a reader needs them.
  - A short ending on what follows from it, and what is still unknown.
length:
  words: {about: 600, at_most: 5000}
  characters_if_language_has_no_spaces: {about: 2000, at_most: 15000}
rules:
  title_required: true
  title_characters: {at_most: 150}
  lead_required: true
policy:
  - The lead answers the question that was asked.
  - Each section makes one point and backs it with specifics.
  - Terms are explained where they first appear.
  - Opinion is attributed, and nothing is stated more strongly than its evidence.
  - Nothing is said twice, and no sentence is filler.
