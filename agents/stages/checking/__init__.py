"""The steps of an audit: what the judge is shown, its two looks, and what its verdicts come to."""
