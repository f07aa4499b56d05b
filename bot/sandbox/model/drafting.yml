# What the stand-in writer adds to meet a format's rules. None of it states a fact or a figure.
en:
  title_tail: ": what the sources say"
  section: More from the sources
  code_section: The code
  filler: The stand-in has nothing more to quote here, so this line holds the place.
ja:
  title_tail: ：資料からわかること
  section: 資料の続き
  code_section: コード
  filler: 代役モデルには引用できる文がもうないため、この行を代わりに置いています。
