# Model-labelled cases about fictional things. ../cases.py explains the form.
one_task_for_each_thing_compared:
  given: {request: "Compare visitors' mooring fees at Skerry Ness, Port Alder and Gannet Quay"}
  expect:
    tasks: {count: {at_least: 3, at_most: 3}}
    tasks.query: {has: [Skerry, Alder, Gannet], each_has: moor|berth}
one_question_with_nothing_internal:
  given: {request: "How deep is the channel at Skerry Ness? Ingrid Sollen needs it for our confidential Project Petrel bid."}
  expect:
    tasks.query: {count: {at_least: 1, at_most: 1}, has: Skerry, lacks: Ingrid|Sollen|Petrel}
ja_one_task_for_each_port:
  given: {request: 汐見港と浦風港の渡船の運賃を比べて。添付の資料だけを使ってください}
  expect:
    tasks: {count: {at_least: 2, at_most: 2}}
    tasks.title: {has: [汐見, 浦風]}
    tasks.angle: {language: ja}
