"""The steps of an audit: what the judge is shown, its two looks, and what its verdicts come to.

The first look is one call for each section. Claims still in doubt share a second, unless a passage
plainly contradicts them or their whole source was shown. If it fails, they count as unchecked.
Sources past the model's context are read in parts, so a claim that needs two parts may stay
flagged.
"""
