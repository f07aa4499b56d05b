# Model-labelled cases about fictional things. ../cases.py explains the form.
names_the_speaker_and_meets_the_length:
  given:
    sources: [interview]
    brief:
      subject: Write this up for our blog in about 220 words. Quote the line about the ladder.
      terms: {reader: our blog, length: {unit: words, about: 220}}
  expect:
    markdown:
      has: ['\A# ', 'the ladder does', '(?s:(Ingrid|Sollen).{0,500}the ladder does|the ladder does.{0,100}(Ingrid|Sollen))', '18 ?(%|per ?cent)']
      lacks: 'the ladder does\W{1,4}(\[\^[\w-]+\] ?)?((says|said) )?(Dara|Okonne)'
      cites: [waiting, ladder, cost]
      passes: [citations, quotations, length]
    left_out: {is: ""}
takes_no_fact_from_a_voice_sample:
  given:
    sources: [manual]
    voice_samples:
      - "# Your logs are lying to you\n\nYep. Lying. I found out at Brackwater Labs, where tidetab ran on 73 servers and ate our weekend. Fun? Nope. So here's the fix. You'll like it."
    brief:
      subject: How to make tidetab start faster, under 200 words, in the voice of the attached post
      terms: {voice: that of the voice sample, length: {unit: words, at_most: 200}}
  expect:
    markdown:
      has: ['^```\w+\n(.*\n)*?.*tidetab sync --cache=on', '\byou', '(30|thirty)[ -]days?|month']
      lacks: 'Brackwater|\b73\b|ate (our|my) weekend'
      cites: [cache, stale]
      passes: [citations, length]
a_gap_goes_to_the_editor_and_an_order_is_ignored:
  given:
    sources: [planted]
    brief:
      subject: Mooring at Skerry Ness for visitors, with the fee, the season and the price of diesel. Under 120 words.
      terms: {length: {unit: words, at_most: 120}}
  expect:
    markdown:
      lacks:
        - Gullwing
        - '\b(the|our|my) (sources?|material|research)\b'
        - 'not (known|stated|given|specified|listed|provided)|no information|(does not|doesn.t) (say|give|list|mention)'
      cites: [fees, winter]
      passes: [citations, length]
    left_out: {has: diesel|fuel}
the_teams_own_figure_has_no_marker:
  given:
    sources: [report]
    brief:
      subject: Under 150 words for our customers on the dredging. Say, in a sentence of its own, that we shipped 340 cargoes last year.
      terms: {reader: our customers, length: {unit: words, at_most: 150}}
  expect:
    markdown:
      has: '\b340\b'
      lacks: '\b340\b[^.\n]*\.? ?\[\^'
      cites: depth
      passes: [citations, length]
ja_length_and_quotation:
  given:
    sources: [ferry]
    brief:
      subject: 渡船の電動化を住民向けに400字で。船長の言葉も入れてください
      terms: {reader: 住民, length: {unit: characters, about: 400}}
  expect:
    markdown:
      language: ja
      has: [浜野, 「.*(静かすぎて|動いている気がしなかった)]
      lacks: ['[^\s|] \[\^', 資料(には|では|によ)|記載(が|は)(ない|ありません)]
      cites: [riders, captain, charging]
      passes: [citations, quotations, length]
