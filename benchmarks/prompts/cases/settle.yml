# Model-labelled cases about fictional things. ../cases.py explains the form.
one_each:
  given:
    clashes: &clashes
      1: {before: The ferry leaves at six., first: {by: Ines, text: The ferry leaves at seven.}, second: {by: Tom, text: The ferry leaves at eight.}}
      2: {before: Dogs ride free., first: {by: Ines, text: ""}, second: {by: Tom, text: Dogs and bicycles ride free.}}
    message: {author: Tom, text: "Ines is right about the time, but keep mine on the dogs"}
  expect: {"choices[clash=1].keep": {is: first}, "choices[clash=2].keep": {is: second}, also_a_note: {is: false}}
new_words:
  given: {clashes: *clashes, message: {author: Ines, text: 'For 1, say "The ferry leaves at dawn."'}}
  expect: {choices.clash: {is: 1}, choices.words: {is: The ferry leaves at dawn.}}
another_note:
  given: {clashes: *clashes, message: {author: Tom, text: Make the first paragraph shorter}}
  expect: {choices.clash: {is: []}}
ja_by_name:
  given:
    clashes:
      1: {before: 始発は六時です。, first: {by: 佐藤, text: 始発は七時です。}, second: {by: 鈴木, text: 始発は八時です。}}
    message: {author: 佐藤, text: 鈴木さんのほうでお願いします。あと、結びを短くして}
  expect: {choices.keep: {is: second}, also_a_note: {is: true}}
