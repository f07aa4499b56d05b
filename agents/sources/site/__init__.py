"""The site on disk that a draft belongs to, and the file behind each of its links.

- `notes`, `notes/`, `../notes` and `notes.html` start from the draft's folder or its published
  address. They lead to the page, or to that folder's `index`, `_index` or `README`.
- `/blog/notes/` starts from the root, and never leaves it. It is found by path, dated file name or
  `static/`, or by `slug`, `permalink`, `url`, `path`, `aliases` or `redirect_from` in front matter.
- Hugo's `ref` and `relref`, Zola's `@/`, and Jekyll's `link`, `post_url`, `relative_url` and
  `site.baseurl` are found as the generator finds them.

The root is the nearest folder with a generator's settings. Failing that, it is the one that holds
`content/` or `_posts/`, a `docs/` folder or the repository. Only its first 50,000 files are listed.
A link is a `citation` finding if two files fit it, if it holds any other template variable, or if
only the generator makes its page.
"""
