"""Reads numbers and dates in English and Japanese, and compares what they mean.

What bears a figure out:
- `5 March 2021` is 令和3年3月5日, 23-Nov-19 is a date, and 1.20E+06 is 1.2 million. 40% is not
  40 people. A heading may take its figure from any of the draft's sources.
- For 4,870, "about 5,000" and "over 4,000" pass, and "over 5,000" does not. A decimal with a scale
  needs no hedge: 1.2 million passes for 1,234,567.
- Under `Spend ($m)`, a cell of 13.4 is $13.4 million and not $13.4. ▲35 is minus 35. A cell of
  `(4.2%)` backs 4.2% and no rise. Cells parted by a bar, a tab or two spaces are read apart.
- A list number or a reference backs "clause 37" or "page 37", but not "37 cranes".
- Versions are compared as spelt: 1.34 is 1.34.0, and 1.3 is not 1.30.

What needs no citation:
- Versions and names (Python 3.11, ISO 9001, 64-bit) are checked only if a source is cited. One
  cited elsewhere in the paragraph counts only if it mentions the name.
- Loose phrases (a million times, 9 to 5) are checked only if their own sentence cites a source.
- Numbering and idioms (Step 2, COVID-19, 一方) are never checked. Idioms come from `idioms.py`.

Limits:
- A product, such as an exchange into another currency, is always reported.
- A lone "one" or "first" is not checked, nor are the signs in a range. A quarter, such as Q2, is
  checked only if the source names one. Units are compared only if `units.py` lists them.
- "Rose" and "fell" count only beside a percentage or before "by". A plain 7.6% backs both.
- Headers and notes are read for tables with bars and for labelled rows, not for columns set out
  with spaces or tabs. A note's scale applies to every column that has no unit of its own.
- "Passed" means "over" only from 1,000 up. "3 minutes 25 seconds" is 3:25 only in digits, and
  under 24 minutes.
- In a source, raised digits are a power after 10 or 2, a unit after a length, and otherwise a note
  mark, so 5² does not back 25. In a draft they are a power after any one digit.
- A line that opens with "42. " is taken for an item of a list, and [10, 20] for a note mark. Cells
  parted by one space may be read as one number.
- A name is told by its capital, so the 13 of "ripgrep 13" needs a citation. So does a figure in an
  imagined remark.
"""
