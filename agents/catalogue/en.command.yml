command:
  no_key: "{problem} Or add --no-model, which checks by code alone and needs no key."
  no_file: there is no such file.
  not_a_draft: it is not a kind of draft that I check. Give a Markdown or Word (.docx) file.
  passage: "{source} says: {text}"
