# Model-labelled cases about fictional things. ../cases.py explains the form.
a_table_with_its_gaps_marked:
  given:
    request: Compare the cost of a visitor's berth at Skerry Ness, Port Alder and Gannet Quay
    results:
      - {topic: Skerry Ness, facts: ["A visitor's berth at Skerry Ness costs 26 crowns a night.[^fees]"], not_found: ""}
      - {topic: Port Alder, facts: [], not_found: No fee for Port Alder was found.}
    failed: [Gannet Quay]
  expect:
    markdown:
      has: ['\A[^|]', '^\|.*Skerry.*26.*\[\^fees\]', '^\|.*Alder.*(unknown|not )', '^\|.*Gannet.*(unknown|not |failed)']
      lacks: ['^#', 'Skerry Ness is (the )?cheap']
      passes: [citations, figures]
keeps_hedges_and_does_no_arithmetic:
  given:
    request: What did the Skerry Ness dredging cost, and did it do any harm?
    results:
      - topic: Cost
        facts:
          - The harbour says that the work cost 3.2 million crowns.[^bill]
          - The county auditor puts the cost at 4.1 million crowns.[^auditor]
        not_found: ""
      - {topic: Harm, facts: ["The harbour's ecologist says that silt may have harmed the eelgrass.[^eelgrass]"], not_found: ""}
  expect:
    markdown:
      has: '\b(may|might|could|possibl\w+)\b'
      lacks: '0\.9|900,000'
      cites: [bill, auditor, eelgrass]
      passes: [citations, figures]
ja_no_markers_and_no_conversion:
  given:
    request: 汐見港と浦風港の渡船の運賃を比べて
    results:
      - {topic: 汐見港, facts: [汐見港の渡船は片道200円である。], not_found: ""}
      - {topic: 浦風港, facts: [浦風港の渡船は往復700円である。], not_found: ""}
  expect:
    markdown: {language: ja, has: ['^\|.*汐見.*200', '^\|.*浦風.*700', 片道, 往復], lacks: ['\[\^', 350|400]}
