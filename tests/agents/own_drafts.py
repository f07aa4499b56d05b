"""Drafts of the team's own, about a fictional harbour."""

FRONT = '+++\ntitle = "Our new launch"\nslug = "teh-launch"\n+++\n\n'
ROUGH = (
    FRONT
    + """We spent alot of last year waiting for the the old launch,
which took 22 minutes to reach the buoy.

![Crossing times](times.png)

{{< note >}}
Read [our log](https://harbour.example/log)   first.
{{< /note >}}

As teh coxswain put it, "we finally stopped brewing tea on the way".

```sh
launch --speed 9
```
"""
)
EDITED = ROUGH.replace("alot", "a lot").replace("the the", "the").replace("As teh", "As the")
SURVEY = """# Survey

In the survey, 55% of skippers said that they wait more than an hour for a pilot.

The new launch carries 12 pilots to the outer buoy.
"""
WRONG = """# Why we wait

In the survey, [65% of skippers said that they wait more than an hour](../data/survey.md).

We like our harbour.

The new launch carries 21 pilots to the outer buoy.[^1]

[^1]: Survey (survey.md)
"""
OLD_POST = (
    FRONT
    + """Pilots have boarded ships at the outer buoy for as long as anyone in the harbour
can remember, in all weathers and at every state of the tide.

#### Fees

The harbour charges 40 crowns for each pilot.

We   thank the crew.
"""
)
NEWS = """# Fees

Pilots have boarded ships at the outer buoy for as long as anyone in the harbour can remember,
in all weathers and at every state of the tide.

The harbour charges 55 crowns for each pilot.
"""
