"""How every reader writes down what it sees, so that one rule serves all kinds of file.

Headings open with `#`, block quotations with `>` and rows of a table with `|`. Code is indented,
or between backticks. Raised digits stay raised, as in 10⁶. Hidden and struck text is left out.
"""
