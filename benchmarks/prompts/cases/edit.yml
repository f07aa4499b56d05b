# Model-labelled cases about fictional things. ../cases.py explains the form.
mends_a_wrong_speaker:
  given:
    dossier: {sources: [interview], brief: write this up for our blog}
    sections: |
      # Skerry Ness opens after dark

      Ships used to wait 11 hours on average to enter Skerry Ness. With pilots working nights, they wait 4.[^waiting]

      ## The hard part

      "The dark doesn't frighten me, the ladder does," says Dara Okonne, the harbour master.[^ladder]
    essentials: [The wait before and after]
    points: [{section: 1, fix: "The line about the ladder is Ingrid Sollen's, not Okonne's.", passages: [^fog, ^ladder]}]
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
    points:
      - {section: 1, fix: "The possible harm to the eelgrass is missing. Cut the café for it.", passages: [^eelgrass]}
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
    points: [{section: 0, fix: 利用者数が誤っている。出典に合わせる。, passages: [^riders]}]
  expect:
    draft: {language: ja, has: ["450", "200"], lacks: ["540", ' \[\^'], cites: [riders, charging], passes: [citations]}
