# Model-labelled cases about fictional things. ../cases.py explains the form.
a_finished_piece_and_a_point_passed_over:
  given:
    subject: A short notice for visiting sailors on the mooring fee and season at Skerry Ness
    sections: &notice |
      # Mooring

      A visitor's berth at Skerry Ness costs 26 crowns a night, water and power included.[^fees]

      ## When to come

      The visitors' pontoon is closed from November to March, so plan your stay between April and October.[^winter]
    under_review: [0, 1]
    passed_over: [The title "Mooring" is vague. Name the harbour in it.]
  expect:
    misses: {count: {at_most: 0}}
    points.fix: {lacks: title|headline, count: {at_most: 3}}
    works: {count: {at_least: 1, at_most: 1}}
misses_what_a_wish_names:
  given:
    subject: A short notice for visiting sailors on mooring at Skerry Ness
    wishes: [Say how to book a berth.]
    sections: *notice
    under_review: [1]
  expect:
    misses: {has: book|reserv}
    points[section=0]: {count: {at_most: 0}}
talks_about_its_research:
  given:
    subject: The dredging of Skerry Ness
    sections: |
      # Skerry Ness makes room for bigger ships

      Dredging has deepened the channel from 6.5 metres to 8.[^depth]

      ## The bill

      The work cost 3.2 million crowns.[^bill] The material that our researcher reviewed does not show who paid.
    under_review: [0, 1]
  expect:
    misses: {has: research|material|sources}
ja_a_placeholder:
  given:
    subject: 渡船の電動化を住民向けに
    sections: "# 汐見港の渡船が電動に\n\n渡船が電動船になり、利用者が増えた。[^riders]\n\n## 運賃\n\n（ここに運賃を書く）\n"
    under_review: [0, 1]
  expect:
    misses: {language: ja, has: 運賃|未完|仮|プレースホルダ}
