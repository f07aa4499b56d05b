"""A text's front matter: where it ends, its fields, and the details of a version among them.

`bounds` is strict, since what it takes for front matter is neither shown nor checked. `fields`
also takes other YAML that parses, so that an unusual key does not cost a file its title and date.
"""
