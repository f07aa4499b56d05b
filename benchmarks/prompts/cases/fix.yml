# Model-labelled cases about fictional things. ../cases.py explains the form.
corrects_a_figure_and_nothing_else:
  given:
    dossier: &dossier {sources: [report], brief: The dredging of Skerry Ness}
    sections: |
      # A deeper channel

      Skerry Ness now has 8 metres of water in its channel.[^depth]

      ## The bill

      Depth does not come cheap. The work cost 2.3 million crowns.[^bill] Mud, it turns out, is a luxury.
    problems: [{section: 1, sentence: The work cost 2.3 million crowns., problem: The source does not give 2.3 million., source_says: null}]
  expect:
    draft:
      has: ['3\.2 million', 'Depth does not come cheap\.', 'Mud, it turns out, is a luxury\.']
      lacks: according to the source
      keeps_sections: 0
      cites: bill
      passes: [citations, figures]
cites_what_is_backed_and_cuts_what_is_not:
  given:
    dossier: *dossier
    sections: |
      # A deeper channel

      The dredging took 14 weeks.

      ## The result

      The contractor, Vanterpool Marine, took the channel down to 8 metres.[^depth]
    problems:
      - {section: 0, sentence: The dredging took 14 weeks., problem: This figure has no citation., source_says: null}
      - {section: 1, sentence: "The contractor, Vanterpool Marine, took the channel down to 8 metres.", problem: The source names no contractor., source_says: null}
  expect:
    draft:
      has: [14 weeks, 8 metres]
      lacks: Vanterpool|unknown|unnamed|not (known|named)
      cites: [bill, depth]
      passes: [citations, figures]
ja_an_altered_quotation:
  given:
    dossier: {sources: [ferry], brief: 渡船の電動化について}
    sections: "# 渡船が電動に\n\n運賃は200円のままだ。[^charging]\n\n## 船長の声\n\n船長の浜野澄江は「静かで、最高の乗り心地だった」と話す。[^captain]\n"
    problems: [{section: 1, sentence: 船長の浜野澄江は「静かで、最高の乗り心地だった」と話す。, problem: この引用は出典にありません。, source_says: null}]
  expect:
    draft: {has: 浜野, lacks: 最高, keeps_sections: 0, cites: captain, passes: [citations, quotations]}
