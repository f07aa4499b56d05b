# Model-labelled cases about fictional things. ../cases.py explains the form.
the_old_post_is_the_draft:
  given:
    texts:
      0: {name: fees-2027.md, opening: "Harbour notice: pilotage fees from January 2027"}
      1: {name: our-fees-explained.md, opening: "What a pilot costs you, and why"}
    message: Bring our post up to date with the new notice, keep the rest
  expect: {drafts: {is: 1}, change: {is: true}, check: {is: false}}
pasted_between_two_remarks:
  given:
    message: "can you proofread this? The new launch have arrived, and its faster then the old one. Crews loves it.\nthanks!"
  expect: {pasted_from: {has: ^The new launch}, pasted_to: {has: 'loves it\.$'}, check: {is: false}, change: {is: true}}
checked_and_fixed:
  given:
    texts: {0: {name: survey.md, cited_by_another: true}, 1: {name: post.md}}
    message: fix the errors
  expect: {drafts: {is: 1}, change: {is: true}, check: {is: true}}
a_source_for_the_piece_in_hand:
  given: {piece_in_hand: Why we wait for pilots, texts: {0: {name: survey-results.pdf}}, message: check it against this}
  expect: {drafts: {is: []}, check: {is: true}, change: {is: false}}
ja_to_be_translated:
  given: {texts: {0: {name: 渡船の話.docx}}, message: これを英語にしてください}
  expect: {drafts: {is: 0}, companion: {is: true}, change: {is: false}}
