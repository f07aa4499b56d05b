# Model-labelled cases about fictional things. ../cases.py explains the form.
a_copy_edit_keeps_what_is_the_authors:
  given:
    dossier: {brief: copy-edit this}
    sections:
      - "# Our new launch"
      - Me and the crew was waiting alot, [the log](https://harbour.example/log) say 22 minutes a trip.
      - "![Crossing times](times.png)"
      - As the coxswain put it "we aint brewing tea no more".
    notes: {0: "Mara: copy-edit this"}
  expect:
    edits[section=1].markdown: {has: [22 minutes, '\(https://harbour\.example/log\)'], lacks: alot|was waiting}
    edits.markdown: {lacks: "ain't|times\\.png"}
    reasons: {count: {at_most: 0}}
an_update_leaves_what_is_still_true:
  given:
    dossier: {sources: [report], brief: update this}
    sections:
      - "# Sailing into Skerry Ness"
      - The channel is 6.5 metres deep, so time your arrival.
      - Bring a warm coat.
    notes: {0: "Mara: update this, keep the rest"}
  expect:
    edits[section=1].markdown: {has: 8 metres, cites: depth}
    edits.section: {one_of: [1, 2]}
    reasons.passage: {has: depth}
    needs_research: {is: false}
an_update_with_no_source_asks_for_research:
  given:
    dossier: {brief: update this}
    sections: ["# Sailing into Skerry Ness", A visitor's berth cost 19 crowns a night in 2021.]
    notes: {0: "Mara: is this still right? update it"}
  expect:
    needs_research: {is: true}
    look_for.query: {has: Skerry}
    edits: {count: {at_most: 0}}
ja_an_error_is_corrected:
  given:
    dossier: {sources: [report], brief: 誤りを直して}
    sections: ["# 浚渫の報告", 工事には41週間かかった。, 港は今日も静かだ。]
    review_points: [{section: 1, fix: 工事には41週間かかった。(「41週間」は出典にありません。)}]
    notes: {0: "森: 指摘を直してください"}
  expect:
    edits.section: {is: 1}
    edits.markdown: {has: '14', language: ja}
