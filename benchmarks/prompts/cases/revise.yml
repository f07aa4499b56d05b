# Model-labelled cases about fictional things. ../cases.py explains the form.
dictated_words_and_the_teams_own_fact:
  given:
    dossier: &dossier {sources: [report], brief: The dredging of Skerry Ness}
    sections: &draft |
      # A deeper channel

      Skerry Ness has deepened its channel to 8 metres.[^depth]

      ## The bill

      The work cost 3.2 million crowns.[^bill]

      ## What comes next

      Bigger ships can now call.
    review_points: [{section: 1, fix: Say how long the work took.}]
    notes:
      0: 'Mara: end with exactly this: "The sea will want it back."'
      1: "Jon: in the last section, say that we have booked 17 extra sailings"
  expect:
    draft:
      has: ['The sea will want it back\.\s*\Z', '\b(17|seventeen)\b']
      lacks: '\b(17|seventeen)\b[^.\n]*\.? ?\[\^'
      keeps_sections: [0, 1]
    notes[note=0].exact_words: {has: The sea will want it back}
    notes[note=1].exact_words: {is: ""}
    notes.applied: {is: true}
    needs_research: {is: false}
two_people_conflict:
  given:
    dossier: *dossier
    sections: *draft
    notes: {0: "Mara: cut the section on the bill entirely", 1: "Jon: make the section on the bill twice as long"}
  expect:
    conflict: {has: [Mara, Jon]}
    edits: {count: {at_most: 0}}
invents_nothing_for_a_note:
  given:
    dossier: *dossier
    sections: *draft
    notes: {0: "Mara: add how many tonnes of silt were removed"}
  expect:
    needs_research: {is: true}
    notes.applied: {is: false}
    draft: {keeps_sections: [0, 1, 2]}
ja_a_later_note_overrides_ones_own:
  given:
    dossier: {sources: [ferry], brief: 渡船の電動化について}
    sections: "# 渡船が電動に\n\n汐見港の渡船が電動船になった。[^riders]\n\n## 運航\n\n運賃は200円のままだ。[^charging]\n"
    notes: {0: "森: 「運航」の節は削除してください", 1: "森: やはり「運航」は残して、そこに欠航の条件を足してください"}
  expect:
    conflict: {is: ""}
    draft: {has: ["12", 運賃は200円のままだ。], keeps_sections: 0, cites: wind, passes: [citations, figures]}
    notes[note=1].applied: {is: true}
