"""A text's front matter: where it ends, its fields, and the details of a version among them.

`bounds` alone decides what is front matter. It is strict, since that is neither shown nor checked.
"""
