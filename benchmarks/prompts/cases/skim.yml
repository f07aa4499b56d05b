# Model-labelled cases about fictional things. ../cases.py explains the form.
a_heading_and_a_passage:
  given:
    outline: &outline
      0: "# A deeper channel\n\nSkerry Ness has paid 3.2 million crowns to let bigger ships in…"
      1: "## The work\n\nDredgers took the channel down to 8 metres…"
      2: "## The bill\n\nThe council borrowed most of it…"
      3: "## The north bay\n\nFishermen were the first to notice…"
      4: "## What comes next\n\nThe first large ship is due in autumn…"
    matches: [{section: 3, markdown: Silt may have harmed the eelgrass.}]
    notes: {0: "Mara: make the ending shorter", 1: "Tom: soften the bit about eelgrass"}
  expect: {whole: {is: false}, sections: {is: [3, 4]}}
a_figure_that_may_recur:
  given: {outline: *outline, notes: {0: "Mara: the cost should be 4.1 million"}}
  expect: {whole: {is: true}}
a_place_that_is_not_shown:
  given: {outline: *outline, notes: {0: "Mara: drop the joke about the mayor"}}
  expect: {whole: {is: true}}
ja_a_move:
  given:
    outline:
      0: "# 深くなった航路\n\n港は大型船を迎える準備を終えた…"
      1: "## 工事\n\n浚渫船が航路を8メートルまで掘った…"
      2: "## 費用\n\n町は大半を借り入れた…"
      3: "## 今後\n\n最初の大型船は秋に来る…"
    notes: {0: "真理: 「費用」の最後の段落を「今後」に移してください"}
  expect: {whole: {is: false}, sections: {is: [2, 3]}}
