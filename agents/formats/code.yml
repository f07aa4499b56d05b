description: Code written to a request, reviewed and refactored. No research, and nothing is run.
audience: A programmer who will read the code before using it.
voice: Brief and exact. The code carries the piece.
outline:
  - A title that says what the code does.
  - A lead of a sentence or two on the approach and its assumptions.
  - A section with the whole code in a fenced block that names its language. Use Python unless the request names another.
  - A short section on how to use it, and what it does not handle.
research: false
rules:
  title_required: true
  lead_required: true
  code_block_required: true
  python_must_parse: true
policy:
  - The code does all that was asked, with no placeholder left to fill.
  - Edge cases and bad input are handled, and errors name their cause.
  - Names explain themselves, functions are small, and nothing is written twice.
  - The code holds no secret and does nothing destructive that was not asked for.
  - The text never claims that the code was run or tested.
