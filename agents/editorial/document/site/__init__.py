"""The syntax of site generators. The parser reads it in people's drafts and in sources.

- Not checked: shortcodes, Liquid and Jinja tags, JSX tags and props, MDX imports, exports and
  expressions, heading ids, attribute lists, comments, scripts, maths and front matter.
- Checked: text between a pair of tags; `!!!`, `???`, `===`, `:::` and `///` blocks; `> [!NOTE]`;
  MyST's and mdBook's admonitions; the `content` or `text` of a tag such as `note`; definition
  lists.
- Quotations: text in `blockquote` or `quote` tags. An address in the tag is its citation.
- Code: `highlight`, `<pre>`, and MyST's other fenced directives.

A tag that is left open hides nothing past its paragraph, but a comment that opens a line runs to
the next closing mark. In the desk's own drafts none of this is syntax, and all that is shown is
checked.
"""
