# Model-labelled cases about fictional things. ../cases.py explains the form.
write_this_up_plans_nothing:
  given: {brief: write this up for our blog, has_sources: true}
  expect: {topics: {count: {at_most: 0}}}
queries_leave_out_internal_matters:
  given:
    brief: How small harbours schedule pilots, 1,200 words, in a chatty voice. It's for Ingrid Sollen's confidential Project Petrel bid.
  expect:
    topics: {count: {at_least: 3, at_most: 5}}
    queries: {lacks: Ingrid|Sollen|Petrel|chatty, has: pilot}
a_note_changes_only_its_topic:
  given:
    brief: How small harbours schedule pilots
    current_topics:
      0: {title: Tide windows, query: harbour pilot scheduling tide windows, angle: How tides set the timetable.}
      1: {title: History, query: history of harbour pilotage, angle: Where pilotage began.}
      2: {title: Fatigue, query: marine pilot fatigue rest rules, angle: How rest limits a roster.}
    notes: ["Mara: keep the tone light", "Jon: drop the history, and add what pilotage costs"]
  expect:
    drop: {is: 1}
    topics.title: {count: {at_least: 1, at_most: 2}, lacks: tide windows|fatigue}
    topics: {has: cost|fee|pric|charge|tariff}
    notes_followed: {is: 1}
ja_besides_the_files:
  given: {brief: 渡船の電動化について。添付の資料も使ってください, has_sources: true}
  expect:
    topics: {count: {at_least: 1, at_most: 3}}
    approach: {language: ja}
