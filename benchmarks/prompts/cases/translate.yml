# Model-labelled cases about fictional things. ../cases.py explains the form.
figures_and_markers_are_kept:
  given:
    dossier: &dossier {brief: "Translation: Skerry Ness opens after dark"}
    language: ja
    blocks:
      - {block: 0, markdown: "# Skerry Ness opens after dark"}
      - {block: 1, markdown: "The port handled 1.2 million tonnes by 3 March 2026.[^waiting] Run `tides --night` first."}
  expect:
    blocks.block: {is: [0, 1]}
    blocks.markdown: {language: ja, has: ["^# ", 120万, 2026年3月3日, "`tides --night`"], cites: waiting}
links_images_and_lists_are_kept:
  given:
    dossier: *dossier
    language: fr
    blocks:
      - {block: 4, markdown: "- See [the tariff](https://port.example/tariff).\n- ![A pilot ladder](img/ladder.png)"}
  expect:
    blocks.markdown: {has: ['^- .*\]\(https://port.example/tariff\)', '^- !\[.*chelle.*\]\(img/ladder.png\)']}
ja_a_fault_is_mended:
  given:
    dossier: *dossier
    language: en
    blocks: [{block: 2, markdown: 工事には3億円かかった。}]
    redo: [{block: 2, was: The works cost 3 million yen., problems: ["The article gives figures here that this does not: 3億円"]}]
  expect:
    blocks.markdown: {has: 300 million}
