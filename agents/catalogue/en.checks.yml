check_citation:
  unknown: "The citation {citation} leads to no source that was read. Cite one that was, or cut the claim."
  unread: "{citation} could not be read, so nothing was checked against it: {cause}"

check_figure:
  missing: "“{figure}” is not in the cited source ({source}). Correct it, or cite a source that gives it."
  uncited: "“{figure}” has no citation. Cite a source that gives it, or cut it."
  heading: "“{figure}” is in none of the draft's sources. Correct it, or cut it."

check_quote:
  missing: "“{quotation}” is not in the cited source ({source}). Use its exact words, or paraphrase without quotation marks."
  translated: "“{quotation}” is not in the cited source ({source}), which is in another language. Quote the original, or paraphrase without quotation marks."
  uncited: "“{quotation}” has no citation, and is in none of the draft's sources. Cite where it comes from, or cut it."

check_copy:
  one: "This repeats a source ({source}) word for word. Put it in quotation marks, or reword it."
  several: "From here, {sentences} sentences repeat a source ({source}) word for word. Put them in quotation marks, or reword them."
