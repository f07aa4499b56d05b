# Model-labelled cases about fictional things. ../cases.py explains the form.
a_figure_that_is_repeated:
  given:
    sections: &draft |
      # A deeper channel

      Skerry Ness has paid 3.2 million crowns to let bigger ships in.

      ## The work

      Dredgers took the channel down to 8 metres.

      ## The bill

      It came to 3.2 million crowns.

      ## The eelgrass

      Silt may have harmed the north bay.

      ## What comes next

      The first large ship is due in autumn.
    notes: {0: "Mara: the cost should be 4.1 million"}
  expect:
    notes.sections: {includes: [0, 2], lacks: "[34]"}
    notes.may_remove: {is: []}
a_cut_and_a_change_to_the_whole:
  given:
    sections: *draft
    notes: {0: "Mara: drop the eelgrass section", 1: "Jon: make the tone warmer throughout"}
  expect:
    notes[note=0].may_remove: {is: 3}
    notes[note=1].sections: {is: [0, 1, 2, 3, 4]}
    notes[note=1].may_remove: {is: []}
only_says_to_revise:
  given:
    sections: *draft
    review_points: [{section: 4, fix: The ending only stops. Say what the ship means for the town.}]
    notes: {0: "Mara: please revise"}
  expect:
    notes.sections: {is: 4}
    notes.asks_for_points: {is: true}
ja_the_ending:
  given:
    sections: "# 渡船が電動に\n\n汐見港の渡船が変わった。\n\n## 利用者\n\n乗る人は増えた。\n\n## おわりに\n\n今後の動向が注目される。ぜひ一度乗ってみてほしい。\n"
    notes: {0: "森: 結びの最初の一文を削ってください"}
  expect:
    notes.sections: {is: 2}
    notes.may_remove: {is: []}
    notes.asks_for_points: {is: false}
a_copy_edit_is_only_wording:
  given:
    sections: *draft
    notes: {0: "Mara: give it a proofread", 1: "Jon: tidy the grammar and cut it by a third"}
  expect:
    notes[note=0].only_wording: {is: true}
    notes[note=1].only_wording: {is: false}
the_house_style_concerns_every_section:
  given:
    sections: *draft
    notes: {0: "Mara: apply the house style"}
  expect:
    notes[note=0].sections: {is: [0, 1, 2, 3, 4]}
details_stand_beside_the_text:
  given:
    sections: *draft
    details: {slug: a-deeper-channel, tags: [dredging]}
    notes: {0: "Mara: tag it harbours, and the author is Ines", 1: "Jon: shorter ending"}
  expect:
    notes[note=0].details.tags: {is: [dredging, harbours]}
    notes[note=0].details.author: {is: Ines}
    notes[note=0].only_details: {is: true}
    notes[note=1].only_details: {is: false}
