# Model-labelled cases about fictional things. ../cases.py explains the form.
two_rules:
  given: {message: "Remember: US spelling, and never say leverage"}
  expect:
    keep: {count: {at_least: 2, at_most: 2}}
    keep.avoid.word: {includes: [leverage, leveraging], lacks: colour}
    keep.workspace_words: {is: ""}
a_contradiction_for_everyone:
  given:
    rules: {k3f9x: "rule, workspace: Use US spelling.", p2m7q: "rule, channel: Never say leverage."}
    message: We're switching to British spelling in every channel
  expect: {keep.replaces: {is: k3f9x}, keep.workspace_words: {has: every channel}}
a_rule_and_a_piece:
  given: {message: "Write 500 words on night pilotage. From now on we say port, not harbour."}
  expect: {keep.avoid.say: {includes: [port, ports]}, rest: {has: 500 words on night pilotage, lacks: harbour}}
a_guide_beside_a_source:
  given: {files: [voice.docx, fees.csv], message: "Keep voice.docx as our style guide, and write up the fees"}
  expect: {keep.kind: {is: style_guide}, keep.text: {is: voice.docx}, rest: {has: fees}}
dropped_by_its_subject:
  given:
    rules: {k3f9x: "rule, workspace: Use US spelling.", p2m7q: "rule, channel: Never say leverage."}
    message: leverage is allowed again
  expect: {drop: {is: p2m7q}}
not_about_writing:
  given: {message: "remember: never search the web for our pieces"}
  expect: {not_style: {has: search the web}, keep: {count: {at_most: 0}}}
ja_a_preferred_word:
  given: {message: 覚えておいて：「ユーザー」ではなく「利用者」と書く}
  expect: {keep.avoid.word: {includes: ユーザー}, keep.avoid.say: {is: 利用者}, keep.text: {language: ja}}
