format_rule:
  no_title: "The piece does not open with a title. Put one on the first line, after a single #."
  second_title: "This is a second title. Make it a ## section heading."
  title_under: "The title is too short: {count} characters, and the format asks for at least {limit}."
  title_over: "The title is too long: {count} characters, and the format allows {limit}."
  no_lead: There is no lead. Add a paragraph straight after the title.
  sections_under: "Too few ## sections: {count}, and the format asks for at least {limit}."
  sections_over: "Too many ## sections: {count}, and the format allows {limit}."
  no_section: "A section is missing after this one. Its ## heading needs one of these: {words}."
  empty_section: This section has a heading and nothing under it.
  items_under: "Too few list items in this section: {count}, and the format asks for at least {limit}."
  no_emoji: This heading needs an emoji.
  markdown: The format does not allow {markup}. Write this without.
  words_under: "The piece is too short: {count:,} words, and the format asks for at least {limit:,}."
  words_over: "The piece is too long: {count:,} words, and the format allows {limit:,}."
  characters_under: "The piece is too short: {count:,} characters, and the format asks for at least {limit:,}."
  characters_over: "The piece is too long: {count:,} characters, and the format allows {limit:,}."
  banned: The format bans “{phrase}”. Say it another way.
  no_code: The piece needs a fenced code block that names its language.
  python: "This is not valid Python: {problem}."
  python_deep: This Python is nested too deeply to check. Break it into smaller expressions.
  python_long: This Python is too long to check. Split it into blocks of up to {limit:,} characters.

format_file:
  at_line: "{file}, line {line}: {problem}"
  at_field: "{file}, line {line}, {field}: {problem}"
  whole_file: "{file}: {problem}"
  unreadable: It cannot be read ({cause}).
  no_folder: The folder of formats cannot be read ({cause}).
  too_large: It is larger than {limit} KB.
  encoding: It is not plain UTF-8 text. Save it as UTF-8.
  same_name: Both files define the format {name}. Remove or rename one.
  other_name: A format is named after its file. Remove this line, or rename the file.
  yaml: This is not valid YAML ({cause}). Check this line and the one above. Use plain spaces, not tabs or no-break spaces, and put quotes round text that has a colon in it.
  too_deep: It is nested too deeply.
  alias: A value is reused with * or &. Write it out in each place.
  duplicate: This field is already set on line {line}. Keep one of the two.
  unknown: There is no such field. The fields here are {known}.
  misspelt: There is no such field. Did you mean {suggestion}?
  missing: This field is required.
  empty: This has no value. Give it one, or remove it.
  text: This should be text. If it has a colon in it, put quotes round it.
  list: This should be a list, with each entry on its own line after "- ".
  fields: "This should hold fields, each on its own line as name: value. The fields here are {known}."
  number: This should be a whole number in plain digits, such as 1200.
  switch: This should be true or false.
