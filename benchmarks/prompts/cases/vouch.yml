# Model-labelled cases about fictional things. ../cases.py explains the form.
by_description:
  given:
    flagged: &flagged
      1: We piloted 340 ships last year.
      2: The new launch cost 90,000 crowns.
      3: Our crew has never missed a tide.
    message: The price of the boat is right, I signed the invoice. No idea about the ship count.
  expect: {sentences: {is: 2}}
all_but_one:
  given: {flagged: *flagged, message: I vouch for all of them except the last}
  expect: {sentences: {is: [1, 2]}}
cannot_tell:
  given: {flagged: *flagged, message: "that one is ours, it's right"}
  expect: {sentences: {is: []}}
ja_by_place:
  given:
    flagged: {1: 当社は昨年40便を運航した。, 2: 乗組員は12人いる。, 3: 欠航は一度もない。}
    message: 二つ目は私が保証します。ほかは確認中です
  expect: {sentences: {is: 2}}
