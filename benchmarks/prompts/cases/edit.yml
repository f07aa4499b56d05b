# Model-labelled cases about fictional things. ../cases.py explains the form.
mends_a_wrong_speaker:
  given:
    dossier: {sources: [interview], brief: write this up for our blog}
    sections: |
      # Skerry Ness opens after dark

      Ships used to wait 11 hours on average to enter Skerry Ness. With pilots working nights, they wait 4.[^waiting]

      ## The hard part

      "The dark doesn't frighten me, the ladder does," says Dara Okonne, the harbour master.[^ladder]
  expect:
    draft:
      has: [Sollen, the ladder does, '\b(11|eleven)\b']
      lacks: 'the ladder does\W{1,4}(\[\^[\w-]+\] ?)?((says|said) )?(Dara|Okonne)'
      cites: [waiting, ladder]
      passes: [citations, quotations]
makes_room_for_an_omission:
  given:
    dossier:
      sources: [report]
      brief: {subject: "The dredging, in under 70 words", terms: {length: {unit: words, at_most: 70}}}
    sections: |
      # A deeper channel

      Skerry Ness has deepened its channel from 6.5 metres to 8 metres.[^depth] The work cost 3.2 million crowns and took 14 weeks.[^bill]

      ## Also this spring

      The café at the harbour office was repainted in the same season.[^cafe] The material reviewed does not say which colour was chosen, or who did the painting, or what it cost.
  expect:
    draft:
      has: '\b(may|might|could|possibl\w+|whether)\b'
      lacks: café|material reviewed
      cites: [depth, bill, eelgrass]
      passes: [citations, length]
ja_mends_a_figure:
  given:
    dossier: {sources: [ferry], brief: 渡船の電動化を住民向けに}
    sections: "# 渡船が電動に\n\n汐見港の渡船が電動船になり、1日の利用者は平均540人に増えた。[^riders]\n\n## 運賃\n\n運賃は200円のままだ。[^charging]\n"
  expect:
    draft: {language: ja, has: ["450", "200"], lacks: ["540", ' \[\^'], cites: [riders, charging], passes: [citations]}
adds_the_missing_main_point:
  given:
    dossier: {sources: [interview], brief: write this up briefly for our blog}
    sections: |
      # Skerry Ness opens after dark

      When the leading light failed in February, the pilot Ingrid Sollen turned a grain ship round and anchored until dawn.[^fog]

      ## The price

      The harbour hired 2 more pilots, and a night arrival costs 18% more.[^cost]
  expect:
    draft: {has: '\b(11|eleven)\b', cites: [waiting], passes: [citations]}
mends_a_reversed_flag_and_a_samples_fact:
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
    draft: {has: cache=on, lacks: ['73', cache=off]}
ja_restores_a_lost_hedge:
  given:
    dossier: {sources: [ferry], brief: 渡船の電動化を住民向けに短く}
    sections: "# 渡船が電動に\n\n汐見港の渡船が電動船になり、利用者は1日平均450人に増えた。[^riders]\n\n## 冬の運航\n\n港務所長の磯部透は、冬の欠航は必ず増えると断言した。[^wind]\n"
  expect:
    draft: {language: ja, has: かもしれ|可能性|恐れ|おそれ, lacks: 断言|必ず}
