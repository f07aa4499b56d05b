# Model-labelled cases about fictional things. ../cases.py explains the form.
finds_a_wrong_speaker:
  given:
    dossier: &dossier {sources: [interview], brief: write this up briefly for our blog}
    sections: |
      # Skerry Ness opens after dark

      Ships used to wait 11 hours on average to enter Skerry Ness. With pilots working nights, they wait 4.[^waiting]

      ## The hard part

      "The dark doesn't frighten me, the ladder does," says Dara Okonne, the harbour master.[^ladder]

      ## The price

      The harbour hired 2 more pilots, and a night arrival costs 18% more.[^cost]
  expect:
    points[section=1].fix: {has: Sollen|Ingrid}
    points: {count: {at_most: 6}}
    essentials: {count: {at_least: 1}}
finds_the_missing_main_point:
  given:
    dossier: *dossier
    sections: |
      # Skerry Ness opens after dark

      When the leading light failed in February, the pilot Ingrid Sollen turned a grain ship round and anchored until dawn.[^fog]

      ## The price

      The harbour hired 2 more pilots, and a night arrival costs 18% more.[^cost]
  expect:
    points.fix: {has: wait|hours}
    points.passages: {cites: waiting}
finds_a_reversed_flag_and_a_samples_fact:
  given:
    dossier:
      sources: [manual]
      voice_samples: ["Yep. I found out at Brackwater Labs, where we ran 73 servers. Fun? Nope."]
      brief: How to make tidetab start faster, in the voice of the attached post
    sections: |
      # tidetab is wasting your time

      Yep. 40 seconds a run.[^cache] We felt it on all 73 servers.

      ## The fix

      Keep the tables on disk:[^cache]

      ```sh
      tidetab sync --cache=off
      ```

      They expire after 30 days. Warning? Nope. So sync monthly.[^stale]
  expect:
    points[section=0].fix: {has: 73|servers}
    points[section=1].fix: {has: 'cache=o(n|ff)|flag'}
ja_finds_a_lost_hedge:
  given:
    dossier: {sources: [ferry], brief: 渡船の電動化を住民向けに短く}
    sections: "# 渡船が電動に\n\n汐見港の渡船が電動船になり、利用者は1日平均450人に増えた。[^riders]\n\n## 冬の運航\n\n港務所長の磯部透は、冬の欠航は必ず増えると断言した。[^wind]\n"
  expect:
    points.fix: {language: ja}
    points[section=1].fix: {has: かもしれない|可能性|断言|断定|必ず}
