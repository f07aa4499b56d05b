"""A text's front matter: where it ends, its fields, and the details of a version among them.

`bounds` is strict, since what it takes for front matter is neither shown nor checked. `fields`
takes any block that parses, so that a file with an unusual key still gives its title and date.
"""
