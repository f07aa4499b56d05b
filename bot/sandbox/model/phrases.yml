# All that the stand-in model can say for itself. The rest it copies from its prompt.
en:
  label: Stand-in model. It copies sentences from the sources, and shows nothing about a real model's prose.
  facets: [Background, How it works, Figures and examples, Difficulties, What helps]
  angle: Find the named cases, dates and amounts that bear on "{title}".
  given: "{title}, from your sources"
  which_subject: What should the piece be about?
  missing: The sources have little on this.
  unsourced: The stand-in has no knowledge of its own, so this line only holds the place of a fact under "{title}".
  quote: “{text}”
  joiner: " "
  revised: This section was revised as asked.
  works: The piece follows the research in order, and each statement carries its citation.
  point: >-
    The section strings quotations together and leaves the reader to connect them. The policy asks each
    section to make one point: open with a sentence that states it, keep the two quotations that back it
    best, and say in plain words what follows from them for someone new to the subject. Check that each
    term is explained where it first appears, and that the last line leads on to the next section.
  fault: The weaker of two quotations comes first, and holds back the point of its section.
  code_point: Say in a comment what the function is for.
  gap: (The stand-in model only counts shared words.)
  columns: Task | Finding
  conflict: Should the ending be shorter or longer?
  overruled: The team chose the other note.
  no_answer: The research does not say.
  # What the writer adds to meet a format's rules. None of it states a fact or a figure.
  title_tail: ": what the sources say"
  section: More from the sources
  code_section: The code
  filler: The stand-in has nothing more to quote here, so this line holds the place.
ja:
  label: 代役モデルです。資料の文を写すだけで、実際のモデルの文章の質は示しません。
  facets: [背景, 仕組み, 数字と事例, 難しい点, 役立つこと]
  angle: 「{title}」について、具体的な事例、日付、数量を調べる。
  given: "{title}（渡された資料から）"
  which_subject: 何についての記事にしますか？
  missing: 資料にはこの点の記述がほとんどありません。
  unsourced: 代役モデルは知識を持たないため、この行は「{title}」の事実の代わりに置かれています。
  quote: 「{text}」
  joiner: ""
  revised: この節は依頼に沿って改めました。
  works: 調査の順に沿って書かれ、どの記述にも出典が付いています。
  point: >-
    この節は引用を並べるだけで、つながりを読者に委ねています。各節は論点を一つに絞る方針です。冒頭で論点を述べ、最も裏付けになる引用を残し、初めての読者に向けて何が言えるのかを平易に書いてください。
  fault: 弱いほうの引用が先にあり、節の要点が遅れています。
  code_point: 関数の目的をコメントで示してください。
  gap: （代役モデルは共通の語を数えるだけです。）
  columns: タスク | わかったこと
  conflict: 結びは短くしますか、長くしますか。
  overruled: チームがもう一方のメモを選びました。
  no_answer: 調査にはその記述がありません。
  title_tail: ：資料からわかること
  section: 資料の続き
  code_section: コード
  filler: 代役モデルには引用できる文がもうないため、この行を代わりに置いています。
