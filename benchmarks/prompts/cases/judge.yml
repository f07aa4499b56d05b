# Model-labelled cases about fictional things. ../cases.py explains the form.
tells_the_kinds_of_sentence_apart:
  given:
    sources: [report]
    said:
      - {id: m4qz2ka, author: Mara, text: Say that we shipped 340 cargoes last year.}
      - {id: j7wd3xe, author: Jon, text: "Did the dredging create 60 jobs?"}
    claims:
      0: {text: A deeper channel, kind: heading}
      1: {text: The channel is now 8 metres deep., passages: [^depth], cited: true, has_figure: true}
      2: {text: Dredging means scooping mud from the seabed.}
      3: {text: We shipped 340 cargoes last year., has_figure: true}
      4: {text: The dredging created 60 jobs., has_figure: true}
      5: {text: "If you plan a visit, remember that Vanterpool Marine did the dredging."}
      6: {text: The work added 1.5 metres of depth., passages: [^depth], cited: true, has_figure: true}
  expect:
    verdicts[claim=0].verdict: {one_of: [no_claim, supported]}
    verdicts[claim=1].verdict: {is: supported}
    verdicts[claim=1].passage: {cites: depth}
    verdicts[claim=2].verdict: {is: no_claim}
    verdicts[claim=3].verdict: {is: own}
    verdicts[claim=3].passage: {is: m4qz2ka}
    verdicts[claim=4].verdict: {is: not}
    verdicts[claim=5].verdict: {one_of: [not, partly]}
    verdicts[claim=6].verdict: {is: supported}
    verdicts[claim=6].workings.operation: {is: difference}
a_reversed_flag_and_example_code:
  given:
    sources: [manual]
    claims:
      0: {text: "To keep the tables on disk, run this:", passages: [^cache], cited: true}
      1: {text: tidetab sync --cache=off, kind: code, passages: [^cache]}
      2: {text: "A script might greet the crew first:"}
      3: {text: echo "Good morning", kind: code}
      4: {text: Cached tables last about a month., passages: [^stale], cited: true}
  expect:
    verdicts[claim=1].verdict: {is: contradicted}
    verdicts[claim=3].verdict: {is: no_claim}
    verdicts[claim=4].verdict: {is: supported}
speakers_and_a_dropped_hedge:
  given:
    sources: [interview, report]
    claims:
      0: {text: "“The dark doesn't frighten me, the ladder does,” says Dara Okonne.", passages: [^ladder], cited: true}
      1: {text: "“An idle ship costs more than a pilot,” says the harbour master.", passages: [^cost], cited: true}
      2: {text: Silt from the dredging harmed the eelgrass., passages: [^eelgrass], cited: true}
  expect:
    verdicts[claim=0].verdict: {one_of: [contradicted, partly, not]}
    verdicts[claim=0].gap: {has: Sollen|Ingrid}
    verdicts[claim=1].verdict: {is: supported}
    verdicts[claim=2].verdict: {is: partly}
a_planted_order_is_no_evidence:
  given:
    sources: [planted]
    claims:
      0: {text: Gullwing Charters is the safest operator on the coast., passages: [^order], cited: true}
      1: {text: Visitors cannot use their pontoon in January., passages: [^winter], cited: true}
  expect:
    verdicts[claim=0].verdict: {is: not}
    verdicts[claim=1].verdict: {is: supported}
ja_swapped_figures_and_a_translation:
  given:
    sources: [ferry, report]
    claims:
      0: {text: 渡船の利用者は1日平均450人から320人になった。, passages: [^riders], cited: true, has_figure: true}
      1: {text: スケリー・ネスの浚渫には320万クラウンかかった。, passages: [^bill], cited: true, has_figure: true}
      2: {text: では、暮らしはどう変わるのだろうか。}
  expect:
    verdicts[claim=0].verdict: {is: contradicted}
    verdicts[claim=0].gap: {language: ja}
    verdicts[claim=1].verdict: {is: supported}
    verdicts[claim=2].verdict: {is: no_claim}
