"""One pattern for all the site syntax that can stand in a text, and for the code that hides it."""

import re

from agents.editorial.document.site.tags import BRACES, ELEMENT, TEMPLATE

_FENCE = r"`{3,}+(?!.*`)|~{3,}+"
_MODULE = r"""
      import[ ] (?:(?:[\w*,\ $]|\{[^{}]*+\}){1,200}?[ ]from[ ])? ["'][^"'\n]++["'];?[ ]*$
    | export[ ] (?: (?:const|let|var)[ ][\w$]++[ ]*[=:] | (?:async[ ])?function[ ][\w$]*+\(
                  | default[ ](?:function|[A-Z({]) | \{ | \*[ ]from )
      .*+ (?:\n(?:[ \t]*+\n)*+ (?:[ \t]++\S|[\]})`]++[;,]?$).*+)*+
"""
_TEX = r"(?:\\[a-zA-Z]|[=^]|(?<!\\)_)"
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
# Dollars are more often money, and brackets only escaped, so these must look like maths inside.
_MATHS = rf"""
      \$\$ (?=[ \t]*\n|[^$]*?{_TEX}|[^\s$][^$\n]*+(?<!\s)\$\$) (?:(?!\$\$){_IN_PARAGRAPH})++ \$\$
    | (?<![\w$]) \$ (?=[^$\n]*?(?:{_TEX}|[a-z)][ ]?[-+*/<>(]))
      (?!\d[\d,.]*+(?:[kKmMbB]n?)?(?:[,.;]?[ ]|/)[a-zA-Z]{{2}})
      [!-\#%-_a-~] [ -\#%-_a-~]{{0,200}}+ (?<!\s) \$ (?![\dA-Za-z])
    | \\\( (?=[^\n]{{0,80}}?{_TEX}) (?:(?!\\[()])[^\n])++ \\\)
    | \\\[ (?=[ \t]*\n|[^\n\]]{{0,80}}?(?:\\[a-z]|=)) (?:(?!\\[\[\]]){_IN_PARAGRAPH})++ \\\]
    | \\begin\{{[a-z*]++\}} (?:(?!\\(?:begin|end)\{{){_IN_PARAGRAPH})++ \\end\{{[a-z*]++\}}
"""
_LITERAL = r"""
      \\. | \]\(<[^<>{\n]*+>
    | (?P<ticks>`++) (?:(?:[^`\n]++|\n(?![ \t]*\n)|(?!(?P=ticks)(?!`))`++){1,200}+(?P=ticks))?
"""
_ATTRIBUTES = r"""
      \{: [^{}\n]*+ \}
    | \{ [ ]*+ (?: (?:(?:\#\w|\.[^\W\d])[\w:.-]*+ | [\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}]++))
                   [ ,]*+ ){1,20}+ \}
"""

SYNTAX = re.compile(
    rf"""
      ^(?: [ \t>]*+ (?:(?:[-*+]|\d{{1,9}}[.)])[ ]++)? (?P<fence>{_FENCE})
         | (?P<module>{_MODULE})
         | [ \t]*+ (?P<unseen> (?:-++8<- | \[(?://|comment)\]:[ ]*+(?:\#|<>)) .*+ )
         | [ \t]*+ (?P<definition>:)(?=[ \t]++\S)
         | (?P<defined>[ ]{{0,3}}\[[^\[\]^\n]++\]:[ \t]*+ (?:[^\s{{]*+{TEMPLATE})++) )
    | (?=[\\`$\]<{{]) (?:
           (?P<maths>{_MATHS})
         | (?P<literal>{_LITERAL})
         | (?P<destination> \]\( [ \t]*+ (?:[^\s(){{]*+{TEMPLATE})++ )
         | (?P<comment> <!-- | \{{/\* | \{{\#(?=[\s-]) | \{{::comment\}} )
         | (?P<template>{TEMPLATE})
         | (?P<element>{ELEMENT})
         | (?P<attributes>{_ATTRIBUTES})
         | (?P<expression>{BRACES}) )
    """,
    re.VERBOSE | re.MULTILINE,
)
CLOSING_TAG = re.compile(
    r"\{\{[<%]\s*+/\s*+[\w./-]++\s*+[>%]\}\}|\{%-?\s*+end\w*+\s*+-?%\}|</[\w.-]*+\s*+>"
)
COMMENT_ENDS = {"<!--": "-->", "{/*": "*/}", "{#": "#}", "{::comment}": "{:/comment}"}
