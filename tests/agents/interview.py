"""A transcript for tests to attach."""

TURNS = [
    f"{speaker}: The launch made trip number {number} across the bar at Quokka Point. "
    + "It was a long and cold crossing for all who were on board that day. " * 3
    for number, speaker in zip(range(100, 160), ["Pilot", "Host"] * 30, strict=True)
]


INTERVIEW = "# Night work\n\n" + "\n\n".join(TURNS)
