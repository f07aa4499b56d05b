# Model-labelled cases about fictional things. ../cases.py explains the form.
roles_and_length:
  given:
    request: "How to speed up tidetab: 900 words for our engineers, in the voice of the attached post. Facts are in the manual."
    files:
      0: {name: launch-post.md, characters: 5200, role: source}
      1: {name: tidetab-manual.pdf, characters: 31000, role: source}
    terms: {}
  expect:
    roles[role=voice_sample].file: {is: 0}
    roles[file=1].role: {lacks: draft|voice|style}
    length.about: {is: 900}
    length.unit: {is: words}
    reader: {has: engineer}
    question: {is: ""}
    straight_to_draft: {is: false}
a_file_tells_the_subject:
  given:
    request: write this up
    files: {0: {name: meeting-notes.txt, characters: 8000, role: source}}
    terms: {}
  expect:
    question: {is: ""}
    stands_alone: {is: false}
    length: {count: {at_most: 0}}
    reader: {is: ""}
    roles.role: {lacks: draft|voice|style}
nothing_tells_the_subject:
  given: {request: can you write that thing up, terms: {}}
  expect:
    question: {count: {at_least: 1}}
the_length_of_a_part_is_not_the_whole:
  given:
    request: night pilotage, 800 words
    terms: {about: Night pilotage, length: {unit: words, about: 800}}
    request_is_new: false
    notes: {0: "Mara: keep the lead under 40 words"}
  expect:
    length: {lacks: '\b40\b'}
    lifts_length: {is: false}
    changes_content: {is: false}
ja_upper_limit_and_no_gate:
  given: {request: 港の防災について、住民向けに1500字以内で。調査の確認は飛ばして、すぐ原稿にしてください, terms: {}}
  expect:
    length.unit: {is: characters}
    length.at_most: {is: 1500}
    reader: {has: 住民}
    question: {is: ""}
    stands_alone: {is: true}
    straight_to_draft: {is: true}
