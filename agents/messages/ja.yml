language:
  script: "[ぁ-ヿ一-鿿ｦ-ﾟ]"

button:
  publish: 公開
  overwrite: 上書き
  correct: 訂正を用意
  show: 全文
  findings: 調査結果の全文
  search: ウェブを検索
  approve: 承認
  revise: 修正を依頼
  stop: 停止
  retry: 再試行
  put_away: 片付ける

decided:
  publish: "{person} が公開を選びました"
  overwrite: "{person} が上書きを選びました"
  correct: "{person} が訂正を依頼しました"
  approve: "{person} が承認しました"
  revise: "{person} が変更することにしました"
  search: "{person} が検索を承認しました"
  retry: "{person} が再試行しました"
  replaced: 下の新しいメッセージに置き換わりました

modal:
  title: 修正を依頼
  label: どこを変えますか？
  hint: 原稿では、空欄のまま送るとレビューの未対応の指摘を反映します。
  submit: 送信
  close: キャンセル

slack:
  outsider: 依頼や承認ができるのは、このワークスペースのメンバーだけです。
  modal_failed: メモの入力画面を開けませんでした。スレッドに返信してください。
  continued: "{title}（続き）"
  message: Copydesk
  not_stored: 保存できなかったため、何も行っていません。少し待ってからもう一度お試しください。
  too_long: メッセージが {limit} 文字を超えているため、読んでいません。短くするか、ファイルとして添付してください。
  upload_failed: "{name} を添付できませんでした。Copydesk の管理者に files:write スコープを確認してもらってから、もう一度ファイルを依頼してください。"

title:
  research: 調査結果
  research_changes: 調査結果の変更点
  results: 結果
  draft: 原稿 v{version}
  changes: 原稿 v{version}：v{earlier} からの変更点
  rewritten: 原稿 v{version}：v{earlier} から大半を書き直し
  compare: v{old} から v{new} への変更点
  review: v{version} のレビュー
  approvers: 承認は行われていません。最終承認ができるのは承認者だけです。ダイレクトメッセージの記事は、承認者のいるチャンネルで始め直してください。承認者：
  record: この記事の記録
  signoff: v{version} を承認：
  file: v{version} のファイル
  check: "{name} のチェック"
  stopped: 停止しました：

heading:
  sources: 出典
  works: 良い点
  to_fix: レビュー担当からの提案（任意）

progress:
  plan: 調査を計画しています
  research: 調査しています
  read: 渡された資料を通読
  aggregate: 回答をまとめています
  draft: v{version} を作成しています
  write: 執筆
  edit: 依頼と資料に照らして編集
  review: 出典との照合とレビュー
  sources: 資料を読んでいます
  check: "{name} をチェックしています"
  steps_done: "{steps} 件中 {done} 件が完了"

gate:
  research: 記事を書いてよろしいですか？
  results: この結果を記事にしますか？
  search: これらをウェブで検索しますか？
  nothing_found: 記事の材料が見つかりませんでした。ほかに何を調べるか教えてください。
  draft: v{version} を承認しますか？
  retry: 失われたものはありません。「再試行」で続きから再開します。

brief:
  about: "**依頼内容**：{value}"
  reader: "- 読者：{value}"
  length: "- 長さ：{value}"
  angle: "- 切り口：{value}"
  voice: "- 文体：{value}"
  file: "- {name}：{role}"
  roles: 依頼内容やファイルの役割が違っていたら教えてください。
  words: "{amount}語"
  characters: "{amount}字"
  near: 約 {about:,}
  at_least: 最低 {at_least:,}
  at_most: 最大 {at_most:,}
  between: "{at_least:,}〜{at_most:,}"
  has: 本文は {has}です。
  has_and_asks: 本文は {has}ですが、依頼は{asked}です。
  missed: 依頼に応えられていません：{how}

role:
  source: 資料（全文を読みました）
  draft: 土台にする原稿（それ自体は出典にしません）
  voice_sample: 文体の見本（事実は使いません）
  style_guide: 表記ガイド（事実は使いません）

research:
  partly_unsourced: "**一部は出典なし**：出典のない記述は、モデル自身の知識による可能性があります。"
  looked: "*調べた場所:* {places}。"
  in_given: いただいた資料
  in_library: ライブラリ
  in_web: ウェブ
  between_places: 、
  library_withheld: ゲストからの依頼と、他の組織と共有しているチャンネルでは、ライブラリを検索しません。
  in_parts: 資料が長く一度に読めないため、{parts} 回に分けてすべて読みました。
  abridged: 調査でわかった {facts} 件のうち {shown} 件を表示しています。
  doubts: 裏付けがなく除いたものは {count} 件です。
  dropped: "*外した項目*：{topics}"
  unsent: 次の検索語は皆さんのファイルや会話から作ったため、ウェブには送っていません。「ウェブを検索」を押すと、このまま送ります：
  unsent_for_draft: 次の検索語は皆さんのファイルや会話から作ったため、ウェブには送っていません。検索するには、ご自身の言葉で依頼してください：
  unsourced: "**出典なし**：モデル自身の知識だけで書かれており、出典との照合はしていません。"
  missing: "*見つからなかったこと*：{missing}"
  missing_so_far: "*手元の資料にないこと（ウェブは未検索）*：{missing}"
  nothing: "*見つからなかったこと*：資料にこの点の記述はありません。"
  left_out: "*出典で裏付けられないため除いたもの*："
  failed: "*失敗*：{cause}"

style:
  kept: "**覚えました**：{rule}"
  replaced: "**置き換えたルール**：{rule}"
  overruled: "**この会話でのみ適用しないルール**：{rule}"
  dropped: "**削除しました**：{rule}"
  rule: "{text}"
  style_guide: スタイルガイド：{text}
  voice_sample: 文体の見本：{text}
  in_channel: （このチャンネルまたは DM、{author}、{date}）
  in_workspace: （ワークスペース全体、{author}、{date}）
  checked: コードで確認する語：{words}
  set_aside: ここでは適用しません。
  heading: "**ここでの表記ルール**"
  how_to_drop: 削除するには「{label} のルールを削除」のように伝えてください。
  none: ここには表記ルールがありません。「覚えて：です・ます調で書く」のように伝えると登録できます。
  unclear: どのルールのことか分からなかったため、変更していません。「覚えて：です・ます調で書く」のようにご自身の言葉で書くか、「ルールを見せて」と伝えてください。
  not_style: 覚えられるのは書き方のルールだけです。「{words}」は今後の記事には適用されません。
  draft_unchanged: v{version} はそのままです。反映するには「表記ルールに合わせて直して」と伝えてください。
  approve_apart: 承認はしていません。ボタンか、承認だけのメッセージでお願いします。
  members_only: ルールは変更していません。登録や削除ができるのは、このワークスペースの通常メンバー本人のメッセージだけです。
  approvers_only: ワークスペース全体のルールを変更できるのは承認者だけのため、変更していません。このチャンネルのルールは登録できます。
  files_withheld: 登録済みのガイドと見本は、ゲストの依頼や他の組織との共有チャンネルでは使わず、一覧にも出しません。
  not_kept_here: 他の組織との共有チャンネルでは登録済みのファイルを使わないため、{name} は登録していません。依頼に添付すれば、その記事には使えます。
  rule_too_long: "{limit} 文字を超えるルールは登録していません。分けるか、スタイルガイドとして添付してください。"
  file_too_long: "{name} は登録していません。{count} 文字ありますが、上限は {limit} 文字です。必要な部分だけを添付してください。"
  full: 「{text}」は登録していません。チャンネルとワークスペースのそれぞれで、ルールは {rules} 件、ファイルは {files} 件までです。先にどれかを削除してください。

bounds:
  only_given: ご指示どおり、このスレッドではいただいた資料だけを使います。解除するには「ウェブを検索してよい」と伝えてください。
  no_web: ご指示どおり、このスレッドの内容はウェブ検索に送りません。解除するには「ウェブを検索してよい」と伝えてください。
  anywhere: このスレッドで再び検索できるようになりました。
  not_theirs: 検索の制限はそのままです。ゲストが解除できるのは自分で設けた制限だけです。ワークスペースのメンバーに依頼してください。
  nothing_given: いただいた資料だけを使うご指示ですが、使える資料がないため、どこも検索していません。資料を添付するか、「ウェブを検索してよい」と伝えてください。

own:
  draft: 原稿
  missing: 原稿が見つかりません。Markdown か Word で添付するか、本文やリンクを貼って、ご依頼の内容を書いてください。
  one_draft: 1 つのスレッドで扱える原稿は 1 本のため、何も変更していません。原稿ごとに新しいメッセージでメンションしてください。
  as_given: いただいた {name} のままの原稿です。
  why: 変更の理由
  not_checked: 原稿に元からある事実は照合していません。出典と照合するには「チェックして」と伝えてください。
  how_to_fix: 指摘を直すには「直して」と伝えてください。

review:
  more: …ほか {count} 件。
  no_opinion: ⚠️ **{reviewer} はこの版をレビューしていません**。{cause}
  left_out: "*執筆担当から*：{what}"
  clean: レビューでの指摘はありません。
  apply_points: レビューの未対応の指摘を反映してください。
  how_to_apply: 反映するには、「修正を依頼」を押して空欄のまま送ってください。
  separator: 、

fanout:
  help: |-
    `/fanout` は多くの調べものを同時に行い、一つの回答にまとめます。

    - タスクの計画を任せる：`/fanout 国内の五つの港の水先料を比較`
    - 自分で指定する：1 行に 1 タスク、50 件まで。
  too_many: タスクが {count} 件ありますが、一度に扱えるのは {limit} 件までです。どれも開始していません。分けて送ってください。

score:
  claims: "{claims} 件の記述のうち {supported} 件を出典で確認"
  code_only: 出典付きの {claims} 文をコードのみで照合
  worked_out: 検算済み {count} 件
  own: チーム自身の記述 {count} 件
  to_vouch: "出典のない数値（筆者が確認）: {count}"
  explanation: 説明・助言 {count} 件
  unchecked: 未確認 {count} 件
  unreadable: 未確認 {count} 件（出典を読めず）
  unsourced: 未確認 {count} 件（出典なし）
  policy: 規則 {rules} 件中 {met} 件に適合
  open: 未解決の指摘 {count} 件

vouch_list:
  title: 次の数値には出典がありません。筆者ご自身でご確認ください。
  line: "{line}行目: {figures}"

verdict:
  example: 未確認：説明のための仮の例と読めます。この数字や文言は出典にはありません。
  partly: 出典が裏付けるのは一部だけです。{gap}
  not: 出典の裏付けがありません。{gap}
  contradicted: 出典の内容と食い違っています。{gap}
  elsewhere: 挙げられた出典にはなく、別の資料にあります。そちらを挙げてください。
  uncited: 出典が挙げられておらず、資料にも見つかりませんでした。{gap}
  heading: この見出しは出典より言い過ぎています。{gap}
  misstated: 数字か引用が、{author} さんの書いた内容と違います。
  unchecked: 未確認：モデルがこの記述を判定しませんでした。

source:
  set_aside: "新しいテーマなので、前のテーマの資料は使いません: {names}。引き続き使うものは、もう一度添付してください。"
  unreadable: "{name} を読めませんでした：{cause}"
  partly: "{name} には読めなかった部分があります。{cause}"
  too_many: 1 通で扱えるのはリンク {limit} 件、ファイル {limit} 件までのため、何も行っていません。分けて送ってください。
  kept: 資料として使います。何について書きましょうか？
  cut_short: モデルが一度に読める量を超えたため、次のファイルは冒頭しか読めていません：{names}。
  none_readable: 書く材料がなくなるため、ここで止めました。読める形式で送り直すか、資料なしでテーマを指定してください。
  discussion: このスレッドでの会話
  forwarded: "{author} のメッセージ"
  pasted_table: 貼り付けられた表
  too_much_text: 1 つのスレッドで扱えるファイルとリンクの文章は、合計 {characters} 文字までです。これを超えるため、このメッセージについては何も行っていません。これまでの資料は残っています。必要な部分だけを送るか、別のスレッドを始めてください。
  too_many_earlier: 呼ばれる前に投稿されたファイル、転送、表は、新しいものから {limit} 件だけ読みました。ほかに使うものがあれば送ってください。
  use_these: 添付の資料を使ってください。
  no_links: この原稿には出典へのリンクがなく、記述を照合できませんでした。

ruling:
  applied: "- ✅ **{author}**：{note}"
  not_applied: "- ❌ **{author}**：{note} — *未反映*：{why}"
  partly: "- 🔶 **{author}**：{note} — *一部のみ反映*：{why}"
  uploaded: "{author} がアップロードした文章そのままです。"
  merged: "{author} が v{base} を編集しました。その後の変更と統合しています。"
  own_words_changed: ⚠️ 人が書いた文言が変更されています。
  overruled: ほかのメモが優先されました。
  absent: その文言は原稿にありません。
  no_change: ライターは何も変更しませんでした。
  no_answer: 反映したという報告がライターからありません。変更点を確認してください。
  not_exact: ライターが指定の文言をそのまま使いませんでした。
  elsewhere: ライターがこのメモに関係のない節を変更したため、それらの節は元のままにしました。
  more_than_wording: ライターが数値、引用、リンク、画像、コードのいずれかも変更したため、その部分は元のままにしました。
  markup: ライターが原稿にないリンクやマークアップを加えたため、その段落は元のままにしました。
  cut_by_checks: ライターが加えた内容の一部を、出典との照合で修正または削除しました。
  for_the_writer: 調査内容は変わらなかったため、ライターに申し送りました。
  failed_checks: ライターの追記が出典との照合を通りませんでした。

clash:
  found: "**2 つの編集が同じ箇所を変更しています**。ほかの変更はすべて統合しました。"
  before: "**{number}.** 元の文:"
  first: "**A**（現在の原稿）{author}:"
  second: "**B** {author}:"
  nothing: "（なし）"
  for: "{desk}（{names} の指示）"
  question: 「Bの案で」「両方の案で」のようにどちらを残すかを返信するか、新しい文を指定してください。決まるまで承認はできません。
  first_settle: 2 つの編集が食い違ったままなので、承認していません。

comment:
  by: "{author}（{uploader} のファイル内）"
  unnamed: 名前なし
  anchored: "「{anchor}」について: {text}"
  reply: "（{author} への返信）{text}"

companion:
  main: 記事
  working: 記事をもとに作成中
  source: 記事の v{version}
  attached: ファイルを添付しました。必要なら *Word*、*HTML*、*記録* も送ります。
  checked: 記事の v{version} から作成し、その本文だけと照合しました。
  compared: 記事の v{version} から作成しました。段落構成、数値、コード、リンク、出典はプログラムで照合しましたが、意味は照合していません。
  compared_digits: 記事の v{version} から作成しました。段落構成、数字、コード、リンク、出典はプログラムで照合しました。この言語の単位や文字で書かれた数は読めず、意味も照合していません。
  inherited: もとの版には未解決の指摘が {count} 件あり、ここにも当てはまる可能性があります。
  behind: ⚠️ これは記事の v{old} から作ったものです。記事は現在 v{new} です。*更新して* と頼めば作り直します。
  left_behind: "記事が v{version} になったため、次のものは古い版にもとづいています: {pieces}。*更新して* と頼めば作り直します。"
  current: これはすでに記事の v{version} から作られています。変えたい点を教えてください。
  none_behind: 記事より古いものはありません。
  which: "どの原稿のことか分からないため、承認も変更もしていません。このスレッドにあるもの: {pieces}"
  which_language: どの言語にしますか。たとえば *英語に翻訳して* と伝えてください。
  unknown: "それは記事から作れません。作れるもの: {kinds}"
  too_many: 1つのスレッドで作れる関連原稿は {limit} 件までなので、今回は何も作っていません。

companion_kind:
  translation: 翻訳
  social: SNS 投稿
  linkedin: LinkedIn 投稿
  blurb: ニュースレターの紹介文
  summary: 要約
  headlines: 見出し案

check_companion:
  missing: 記事のこの部分が翻訳にありません。
  added: 記事には、これに当たる部分がありません。
  untranslated: 翻訳されていません。
  abridged: 原文よりかなり短く、一部が抜けている可能性があります。
  reshaped: 見出し、段落、箇条書き、表のセルの構成が原文と違います。
  not_kept: ここは原文のままにする必要があります。
  part_lost: "原文にあるコード、出典、アドレスがありません: {what}"
  part_added: "原文のこの箇所にないコード、出典、アドレスがあります: {what}"
  figure_lost: "原文にある数値がありません: {what}"
  figure_added: "記事にない数値があります: {what}"
  not_said: 記事にはこう書かれていません。{gap}

publish:
  ask_publish: v{version} を {name} に送りますか？
  ask_retry: v{version} をもう一度 {name} に送りますか？
  ask_overwrite: "{name} での編集を v{version} で上書きしますか？"
  which: v{version} をどこに送りますか？
  goes_now: すぐに一般公開されます。
  goes_at: "{moment} に一般公開されます。"
  updates: "{names} の記事は、一般公開中でも書き換わります。"
  cites_footnotes: 出典は脚注にします。
  cites_links: 出典はリンクにします。
  cites_none: 出典は載せません。
  confirm: まだ公開していません。次の内容でよいか確認してください。
  newer: 最新の版ではないため、まだ公開していません。v{newest} を公開するには、その版の承認が必要です。
  title: "v{version} を {name} に送りました。担当："
  draft: 下書きなので、読者には見えません。「{name} に今すぐ公開して」と返信するか、日時を指定してください。
  scheduled: "{moment} に一般公開されます。"
  live: 一般公開されています。
  pull_request: プルリクエストになっています。マージされるとサイトに反映されます。
  withheld: 非公開の出典 {count} 件は載せていません。記録には残っています。
  no_author: 投稿者は {author} ではなく Copydesk のアカウントになっています。その名前の投稿者をサイトで一人に特定できないか、投稿者を選ぶ権限がありません。サイト側で投稿者を設定してください。
  refused: v{version} を {name} に送れませんでした。
  in_doubt: v{version} が {name} に届いたかどうか分かりません。再試行では先に確認するので、二重にはなりません。
  edited: "{name} で誰かが編集しているため、そのままにしました。編集を残すには、このスレッドで新しい版に取り込んでください。"
  summary: v{version} は Copydesk で {name} が承認しました。本文 `{digest}`。
  nothing_signed: 承認済みの版がまだないため、公開していません。
  not_signed: v{version} は承認されていないため、公開していません。
  no_such_place: その名前の公開先はないため、公開していません。公開先：{names}
  unclear_time: 日時が分からなかったため、公開していません。「明日の 9:00」「2030-03-01 09:00」のように指定してください。
  past: "{moment} は過ぎているため、公開していません。先の日時か「今すぐ」を指定してください。"
  needs_click: 公開も承認もしていません。公開するにはボタンを押してください。承認するには承認ボタンを押すか、「v2 を承認」のように版の番号を添えてください。
  stale: そのボタンは使用済みか、新しいものに替わっているため、このクリックでは公開していません。「公開して」でやり直せます。
  approvers: 公開していません。公開できるのは承認者だけです：
  guest: 公開していません。ゲストが公開できるのは、承認者に指定されている場合だけです。
  yourself: ご本人の依頼ではないため、公開していません。ご自身の名前で行うには「公開して」と返信してください。
  only: 公開できるのは承認済みの版だけで、公開先は {names} です。ほかの依頼とは分けて「（公開先）に公開して」と返信してください。それ以外の場所には「Word で送って」（HTML、Markdown も可）でファイルをお渡しします。
  help: "- **公開**：承認後に「（公開先）に公開して」（{names}）。「今すぐ」か日時を添えなければ、下書きになります。"

publish_refused:
  no_secret: シークレットが未設定です。Copydesk の運用担当者が、secret_env に書かれた変数を設定してください。
  bad_secret: シークレットが受け付けられませんでした。Copydesk の運用担当者がユーザー名を確認し、シークレットを更新してください。
  not_allowed: アカウントに必要な権限がありません。サイトの管理者に付与を依頼してください。
  not_found: サイトまたはリポジトリが見つかりません。Copydesk の運用担当者が COPYDESK_DESTINATIONS の設定を確認してください。
  taken: そのアドレスはすでに使われています。スラッグを変えて承認し直すか、先にあるものを削除してください。
  unreachable: 応答がありません。アドレスと稼働状況を確認してください。
  other: リクエストが受け付けられませんでした。

signoff:
  open: "**未解決の指摘が {count} 件あります**。記録に一覧があります。"
  cost: "本文 `{digest}` · {tokens:,} トークン · 検索 {searches} 回 · 作業 {seconds} 秒 · {models}"
  attached: 記事をファイルにしました。Word、HTML、本文中のリンク、記録が必要なら依頼してください。
  private: "このファイルには非公開の出典が {count} 件載っています。それらを除くには「公開用に送って」と依頼してください。"
  unapplied: 次のメモは反映されないまま承認されました：

notice:
  help: |-
    「小さな港は水先人をどう手配しているか」のようなテーマか、ご自身の原稿を添えてメンションすると、そのスレッドで作業します。最終承認は皆さんが行います。

    - **執筆**：調査し、承認を受けてから原稿を書いて照合します。読者、長さ、文体、資料のリンクやファイルを指定できます。「これだけを使って」で検索を止め、「そのまま原稿に」で調査の承認を省きます。
    - **お手元の原稿**：添付、貼り付け、リンクのいずれかで渡し、「校正して」「チェックして」「更新して」と依頼します。
    - **修正**：「結びを短く」「この数字の出典は？」「v2 に戻して」「止めて」。編集した原稿のアップロードもできます。
    - **展開**：翻訳、SNS の投稿文、ニュースレターの紹介文、要約、見出し案を作れます。
    - **表記ルール**：「覚えて：です・ます調で」は、以後の記事にも適用します。
    - **仕上げ**：「Word と HTML で送って」。「片付けて」でホームタブから外します。
  put_away: "{author} がこの記事を片付けたため、全員のホームタブから外れました。何も削除していません。誰かが作業を再開すると戻ります。"
  one_piece: このスレッドにはすでに記事があります。別の記事は、新しいメッセージでメンションしてください。
  guest: 何も変更していません。Slack 上でこのワークスペースの通常メンバーと確認できませんでした。ゲストが最終承認や保証をできるのは、承認者に登録されている場合だけです。修正の指示は引き続き出せます。
  wrong_thread: 記事ごとにスレッドが分かれているため、承認も変更もしていません。該当する記事のスレッドで返信してください。新しい記事を始めるには「…について書いて」と送ってください。
  nothing_yet: まだ何もありません。テーマを教えてください。
  no_draft: 原稿はまだありません。調査結果を承認すると書き始めます。
  no_research: この種類の記事は調査なしで書きます。
  no_version: v{version} はありません。最新は v{newest} です。
  too_early: 確認のメッセージより前に送られたため、承認にはなっていません。内容を読んでから承認してください。
  not_shown: こちらにある内容がこのスレッドに表示されたと確認できないため、何も承認していません。改めて掲載します。
  research_replaced: 新しい調査結果に置き換わったため、承認は行われていません。最新の結果のボタンを使ってください。
  draft_written: 調査結果は承認済みで、v{version} ができています。そのレビューのボタンを使ってください。
  draft_replaced: その原稿は v{version} に置き換わったため、承認は行われていません。最新のレビューのボタンを使ってください。
  already_approved: v{version} はすでに承認されています。
  notes_first: 承認より先にメモが届いたため、承認は行われていません。反映してから改めて確認します。
  unapplied: 次のメモが未反映のため、まだ承認していません。「再試行」を押すか返信するか、私の質問に答えるか、メモなしで進めるならもう一度承認してください。
  approve_yourself: それはほかの方の承認で、代わりには行えません。ご自身の名前で承認するには「承認」を使ってください。
  unchanged: メモによる変更はなく、v{version} のままです。
  nothing_to_do: 私への依頼は見つかりませんでした。「何ができる？」と聞いてください。
  conflict: 次のメモが食い違うため、まだ何も変更していません。どちらに従うか返信してください。
  one_upload: 編集した原稿は、Markdown か Word のファイル 1 つで添付してください。
  same_upload: そのファイルは v{version} と同じ文章なので、変更はありません。
  nothing_to_merge: そのファイルには v{version} に加える変更がないため、何も変えていません。v{base} に戻すには「v{base} に戻して」と返信してください。
  no_difference: v{old} と v{new} は同じ文章です。
  same_topics: 変更はないため、上の調査結果のままです。
  say_what: 未対応の指摘はありません。どこを変えるか教えてください。
  nothing_to_retry: 再試行するものは残っていません。
  straight_later: 書ける材料がそろい次第、原稿に進みます。上で確認していることがあれば、先にお答えください。
  no_gate_to_pass: v{version} はすでに書けています。最終承認は省略できません。レビューの下のボタンを使ってください。
  vouch_too_late: 最新の v{version} に対する発言ではないため、記録していません。レビューを読み、必要ならもう一度保証してください。
  nothing_to_search: 承認待ちの検索はありません。
  straight: "{author} の依頼により、その名前で調査を承認して原稿に進みました。原稿には引き続き最終承認が必要です。"
  vouched: "{author} が次の記述を保証しました。記録に残し、今後は指摘しません："
  vouched_against_source: ⚠️ この記述に付いている出典は、裏付けにならないまま残ります。読者に見せたくなければ、出典を外すよう依頼してください。
  nothing_flagged: v{version} に指摘はないため、保証するものはありません。
  nothing_to_vouch: どの指摘のことかわかりませんでした。その文の一部を引用してください。
  nothing_running: いま進めている作業はありません。

unread:
  kept: "{why}ため、このメッセージは読まずに保管しました。私への依頼でしたら、上限に余裕ができてから「再試行」と返信してください。ボタンと、「承認」「原稿を見せて」「Word で送って」「止めて」は引き続き使えます。"
  thread_budget: このスレッドのトークンが上限に達した
  daily_budget: ワークスペースの本日（UTC）のトークンが上限に達した
  person_budget: あなたの本日（UTC）のトークンが割り当てに達した

failure:
  search: 検索に失敗しました。続く場合は、Copydesk の管理者が `copydesk doctor` で原因を調べられます。
  tavily_key: Tavily が Copydesk のキーを受け付けなかったため、ウェブは検索していません。Copydesk の管理者が `TAVILY_API_KEY` を修正できます。
  tavily_credit: Tavily のクレジットを使い切ったため、ウェブは検索していません。Copydesk の管理者が app.tavily.com でクレジットを追加するか、上限を引き上げられます。
  searxng_blocked: SearXNG から結果が返らず、問い合わせ先の検索エンジンに遮断されているか、応答がないと報告されました。時間をおいて再試行してください。Copydesk の管理者が SearXNG の設定でほかのエンジンを有効にすることもできます。
  searxng_limiter: SearXNG のリミッターに拒否されたため、ウェブは検索していません。Copydesk の管理者が SearXNG の `limiter.toml` の `pass_ip` に Copydesk のアドレスを追加できます。
  searxng_json: SearXNG が JSON での応答を拒否したため、ウェブは検索していません。Copydesk の管理者が SearXNG の `settings.yml` の `search.formats` に `json` を追加して再起動すると直ります。
  tasks: 次のタスクが失敗しました：{tasks}。ほかの結果は上にあります。「再試行」はこれらとまとめだけをやり直します。
  unavailable: モデルが混雑しているか、接続できません。待っても回復しませんでした。
  refused: モデルの提供元がリクエストを拒否しました。理由は Copydesk のログにあります。
  bad_key: モデルの提供元が Copydesk のキーを受け付けませんでした。キーの設定を確認してください。
  quota: モデルの本日の利用枠を使い切りました。Gemini の無料キーで書けるのは 1 日に記事 1 本ほどです。Copydesk の管理者が aistudio.google.com で課金を有効にするか、上限を引き上げられます。そうでなければ、明日再試行してください。
  credit: モデルの提供元のクレジットを使い切りました。Copydesk の管理者がクレジットを追加するか、利用額の上限を引き上げられます。
  too_long: モデルが一度に読める量を超えています。資料を減らしてください。Copydesk の管理者が `COPYDESK_MODEL_CONTEXT` をモデルのコンテキスト長に合わせると、長い資料は分けて読みます。
  prompt_cut: モデルのサーバーが送った内容の一部を切り捨てたため、その回答は使っていません。Copydesk の管理者がサーバーのコンテキスト長（Ollama では `OLLAMA_CONTEXT_LENGTH`）を増やし、`COPYDESK_MODEL_CONTEXT` を同じ値にすると直ります。
  vertex_location: Vertex のこのロケーションには、そのモデルがありません。Copydesk の管理者が `GOOGLE_CLOUD_LOCATION` を `global`、`us`、`eu` のいずれかにし、モデル名を確認してください。
  blocked: モデルが回答を控えました。言い方を変えると通ることがあります。
  cut_off: モデルが途中で止まったため、書きかけの回答は載せていません。長い文章は、一部ずつ依頼してください。
  malformed: モデルの回答が使える形式ではありませんでした。
  unknown_format: "{name} という形式はありません。使える形式：{known}"
  bad_format: その形式のファイルに誤りがあります：{problem}
  thread_budget: あと約 {needed} トークンが必要ですが、このスレッドの残りは上限 {limit} のうち {left} のため、停止しました。依頼を小さくするか、Copydesk の管理者が `COPYDESK_THREAD_BUDGET` を引き上げてから「再試行」を使ってください。原稿の表示、書き出し、承認は引き続きできます。
  daily_budget: あと約 {needed} トークンが必要ですが、ワークスペースの本日の残りは上限 {limit} のうち {left} のため、停止しました。依頼を小さくするか、UTC の 0 時以降、または Copydesk の管理者が `COPYDESK_DAILY_BUDGET` を引き上げてから「再試行」を使ってください。原稿の表示、書き出し、承認は引き続きできます。
  person_budget: あと約 {needed} トークンが必要ですが、あなたの本日の残りは割り当て {limit} のうち {left} のため、停止しました。依頼を小さくするか、UTC の 0 時以降、または Copydesk の管理者が `COPYDESK_PERSON_SHARE` か `COPYDESK_DAILY_BUDGET` を引き上げてから「再試行」を使ってください。同僚が再試行すると、その人の割り当てを使います。原稿の表示、書き出し、承認は引き続きできます。
  no_topics: 調べる項目がなくなりました。何を調べるか教えてください。
  crashed: 何度試してもこちら側で問題が起きたため、この依頼を保留にしました。理由は Copydesk のログにあります。

wordpress:
  live_already: この投稿はすでに公開されています。日時を指定すると、それまで非公開になってしまいます。今すぐ更新するには、日時を指定せずに公開してください。

export:
  approved: 第 {version} 版（{date} に {name} が承認）
  draft: 第 {version} 版（未承認の原稿）

terminal:
  choices: "{actions}、またはメモや質問を入力してください"
  saved: "{path} に保存しました"
  kept: 元のファイルを {path} に残しました
  unsigned: 承認しないまま終了しました。

details:
  heading: サイト用の情報
  slug: スラッグ
  description: 説明文
  tags: タグ
  author: 著者
  images: 画像
  stray_figures: "説明文に、本文にない数値があります: {figures}"
  no_alt_text: "{name} に代替テキストがありません。何の画像か教えてください。"
  unplaced: "添付されましたが本文に入っていません: {names}。入れる場所を教えてください。"
  place_these: 添付した画像を適切な場所に入れてください。
  bad_slug: スラッグには半角の英字か数字が必要です。
  bad_author: 著者が分かりませんでした。「著者は」に続けて名前を書いてください。
  bad_description: 新しい説明文に本文にない数値があったため、元のままにしました。

unreadable_in_folder:
  garbled: フォントに文字の情報がなく、本文が文字化けします。元の文書に置き換えるか、書き出し直してください。
  scan: 文字のないスキャン画像です。文字を選択できる版に置き換えてください。
  encrypted: パスワードがかかっています。パスワードのないコピーに置き換えてください。
  too_large: 大きすぎます（25 MB までで、展開後の量にも上限があります）。小さいファイルに分けてください。
  gone: ファイルかリンク先がもう存在しません。ファイルを戻すか、リンクを削除してください。
  timeout: 時間がかかりすぎました。小さいファイルに分けてください。
  unsupported: この種類のファイルは読めません。資料であれば、PDF、.docx、.xlsx、.pptx、テキストのいずれかでフォルダーに保存してください。
  damaged: 壊れているか、名前と中身の種類が違います。正常なコピーに置き換えてください。
  not_text: テキストではありません。UTF-8 のテキストで保存し直してください。
  empty: 文字が見つかりませんでした。文字のある版に置き換えるか、削除してください。
  no_access: 開く権限がありません。Copydesk を実行するユーザーに読み取りを許可してください。
  login_wall: 保存されているのはログイン画面です。ログインして、ページを PDF でフォルダーに保存してください。
  robot_check: 保存されているのはロボット確認の画面です。ブラウザで開いて、PDF でフォルダーに保存してください。
  needs_scripts: ブラウザでスクリプトを実行しないと本文が表示されません。ブラウザで開いて、PDF でフォルダーに保存してください。

unreadable:
  large_image: 10 MB、または合計5,000万画素を超えています。小さくして添付してください。
  many_images: このスレッドにはすでに上限の30枚の画像があります。
  many_comments: 一度に扱えるコメントの量（200 件、100,000 文字）を超えています。一部を解決済みにして、もう一度アップロードしてください。
  too_many: 1 回のチェックで読める出典の数（ウェブページ 200 件、ファイル 2,000 件）を超えています。分けてチェックしてください。
  login_wall: ログインが必要か、サイトが自動の読み取りを断っています。PDF に保存して添付してください。
  robot_check: このページはロボット確認の画面で、資料そのものではありません。ブラウザで開いて PDF として保存し、添付してください。
  needs_scripts: ブラウザでスクリプトを実行しないと本文が表示されないページです。ブラウザで開いて PDF として保存し、添付してください。
  garbled: フォントに文字の情報がなく、本文が文字化けします。元の文書を添付するか、書き出し直してください。
  open_quote: 引用符が閉じられていないセルがあり、行がつながってしまいます。引用符を閉じるか、表計算ソフトで保存し直してください。
  scan: 文字のないスキャン画像です。文字を選択できる版を添付してください。
  encrypted: パスワードがかかっています。パスワードのないコピーを添付してください。
  too_large: 大きすぎます（ファイルは 25 MB、ウェブページは 5 MB までで、展開後の量にも上限があります）。必要な部分だけを添付してください。
  gone: もう存在しません。アドレスを確かめるか、コピーを添付してください。
  robots: サイトの robots.txt が自動の読み取りを断っています。使ってよいものならコピーを添付してください。
  private_address: 公開インターネット上のアドレスではありません。コピーを添付するか、Copydesk の管理者にそのネットワークの許可を依頼してください。
  timeout: 時間がかかりすぎました。もう一度試すか、必要な部分だけを添付してください。
  unreachable: サーバーが正しく応答しませんでした。アドレスを確かめて試し直すか、コピーを添付してください。
  refused: サイトがリクエストを拒否しました。アドレスを確かめるか、コピーを添付してください。
  not_web: ウェブのアドレスではありません。https:// で始まるリンクにするか、ファイルを --source で指定（Slack では添付）してください。
  ambiguous: 該当するファイルが複数あります。正しいファイルのパスを原稿に書くか、そのファイルだけを --source で指定してください。
  no_file: そのファイルはありません。パスを確かめるか、--source で指定してください。
  templated: アドレスがサイトの生成時に埋め込まれるため、たどれません。ページに直接リンクしてください。
  not_beside: 原稿と同じ場所にありません。--source で指定するか、Slack では原稿と一緒に添付してください。
  unsupported: この種類のファイルは読めません。PDF、.docx、.xlsx、.pptx、HTML、Markdown、reStructuredText、テキスト、CSV、字幕（.vtt、.srt）、メール（.eml）のいずれかで添付してください。
  damaged: 壊れているか、名前と中身の種類が違います。保存し直して添付してください。
  not_text: テキストではありません。UTF-8 のテキストで保存して添付してください。
  empty: 文字が見つかりませんでした。文字のある版を添付するか、貼り付けてください。
  no_access: 開く権限がありません。Copydesk の管理者に権限を依頼してください。
  outside: フォルダーの外へのリンクです。ファイルそのものをフォルダーに置いてください。
  not_in_slack: Slack に保存されていないか、私には共有されていません。ここにコピーをアップロードしてください。
  slack_login: Slack にログインを求められました。Copydesk の管理者に files:read スコープの追加と再インストールを依頼してください。

omitted:
  scanned_pages: "次のページはスキャンまたは画像で、文字がありません: {which}。"
  garbled_pages: "次のページはフォントに文字の情報がなく、文字化けします: {which}。"
  picture_slides: "次のスライドは画像で、文字がありません: {which}。"
  hidden_slides: "次のスライドは非表示です: {which}。"
  hidden_sheets: "次のシートは非表示です: {which}。"
  hidden_cells: "次のシートには非表示または取り消し線付きのセルがあります: {which}。"
  formulas: "次のシートには、結果が保存されていない数式があります: {which}。"
  objects: "画像、グラフ、埋め込みファイルが計 {which} 件あり、読めるのは文字だけです。"
  attachments: "添付ファイルは、個別に送っていただいた場合にだけ読みます: {which}。"
  cues: "次の行は、正しい時刻のある字幕に含まれていません: {which}。"

format_rule:
  no_title: "タイトルで始まっていません。1 行目に # を一つ付けて書いてください。"
  second_title: "二つ目のタイトルです。## の見出しにしてください。"
  title_under: タイトルが短すぎます。{count} 文字ですが、この形式では {limit} 文字以上が必要です。
  title_over: タイトルが長すぎます。{count} 文字ですが、この形式では {limit} 文字までです。
  no_lead: リードがありません。タイトルの直後に段落を加えてください。
  sections_under: "## の節が少なすぎます。{count} 個ですが、この形式では {limit} 個以上が必要です。"
  sections_over: "## の節が多すぎます。{count} 個ですが、この形式では {limit} 個までです。"
  no_section: "この後に必要な節がありません。## の見出しに次のどれかを含めてください：{words}"
  empty_section: この節は見出しだけで本文がありません。
  items_under: この節の箇条書きが少なすぎます。{count} 個ですが、この形式では {limit} 個以上が必要です。
  no_emoji: この見出しには絵文字が必要です。
  markdown: この形式では {markup} を使えません。使わずに書いてください。
  words_under: 本文が短すぎます。{count:,} 語ですが、この形式では {limit:,} 語以上が必要です。
  words_over: 本文が長すぎます。{count:,} 語ですが、この形式では {limit:,} 語までです。
  characters_under: 本文が短すぎます。{count:,} 文字ですが、この形式では {limit:,} 文字以上が必要です。
  characters_over: 本文が長すぎます。{count:,} 文字ですが、この形式では {limit:,} 文字までです。
  avoid: 表記ルールでは「{word}」を使いません。言い換えてください。
  prefer: 表記ルールでは「{word}」ではなく「{say}」と書きます。
  banned: この形式では「{phrase}」を使えません。言い換えてください。
  no_code: 言語名を付けたコードブロックが必要です。
  python: Python の構文として正しくありません：{problem}
  python_deep: この Python は入れ子が深すぎてチェックできません。小さな式に分けてください。
  python_long: この Python は長すぎてチェックできません。{limit:,} 文字までのブロックに分けてください。

check_citation:
  unknown: 出典 {citation} は、現在の資料のどれにも当たりません。資料を挙げるか、この記述を削ってください。
  dangling: "出典 {citation} に対応する項目が原稿にありません。出典を追加するか、この印を削除してください。"
  unread: "{citation} を読めなかったため、照合していません：{cause}"

check_figure:
  missing: 「{figure}」は出典（{source}）にありません。直すか、その数字のある出典を挙げてください。
  uncited: 「{figure}」に出典がありません。出典を挙げるか、削ってください。
  heading: 「{figure}」は原稿のどの出典にもありません。直すか、削ってください。
  others: ほかの {count} 件も同様です：{figures}
  miscalculated: 「{figure}」は {operands} からの計算と合いません。計算すると {result} です。

check_quote:
  missing: 「{quotation}」は出典（{source}）にありません。原文どおりに引用するか、かぎかっこを外して言い換えてください。
  translated: 「{quotation}」は、別の言語で書かれた出典（{source}）にありません。原文を引用するか、かぎかっこを外して言い換えてください。
  uncited: 「{quotation}」に出典がなく、原稿のどの出典にもありません。出どころを挙げるか、削ってください。

check_copy:
  one: 出典（{source}）の文をそのまま写しています。かぎかっこで引用するか、言い換えてください。
  several: ここから {sentences} 文が出典（{source}）をそのまま写しています。かぎかっこで引用するか、言い換えてください。

slash:
  opening: "{person} さんから、次の調査を依頼されました："
  not_invited: ここには投稿できないため、まだ始めていません。このチャンネルで `/invite @Copydesk` と入力してからやり直すか、Copydesk とのダイレクトメッセージで `/fanout` を使ってください。
  no_access: ここには投稿できないため、まだ始めていません。プライベートチャンネルでは `/invite @Copydesk` と入力してからやり直してください。ほかの人とのダイレクトメッセージには参加できませんが、Copydesk とのダイレクトメッセージなら `/fanout` を使えます。
  archived: このチャンネルはアーカイブされているため、まだ始めていません。別のチャンネルか、Copydesk とのダイレクトメッセージで `/fanout` を使ってください。
  cannot_post: Slack に投稿を拒否されたため（{error}）、まだ始めていません。別のチャンネルで試すか、Copydesk の管理者に相談してください。

aside:
  noted: コメントを受け取りました。いまの作業が終わり次第、取りかかります。

trial:
  ready: "Copydesk は {address} で開けます。\nCtrl-C で終了し、スレッドは消去されます。"
  cannot_listen: ポート {port} を使えません（{cause}）。別の --port を指定するか、省略してください。

cannot:
  in_part: "ご依頼の一部には対応できません。{why}"
  reminder: リマインダーの設定やカレンダーの操作はできません。Slack のリマインダーが使えます。チャンネルで `/remind` と入力するか、メッセージのメニューから設定してください。
  export: ここからは公開や送信はできません。公開は、公開先を設定したうえで Slack から行います。原稿をファイルとして添付することはできます。原稿のスレッドで「Word で送って」（HTML、Markdown も可）と返信してください。
  social: それはできません。SNS には投稿しません。ご自身で投稿するための SNS の投稿文なら書けます。原稿のスレッドで依頼してください。
  blurb: それはできません。メールは送りません。ご自身で送るための紹介文なら書けます。原稿のスレッドで依頼してください。
  research: それはできません。使える資料の範囲で調べることはできます。チャンネルで `/fanout` に続けて質問を入力してください。
  write: それはできません。扱えるのは文章だけです。記事の執筆や原稿の編集ならできます。新しいメッセージで、テーマか原稿を添えてメンションしてください。

watch:
  started: この記事の出典 {sources} 件を {days} 日ごとに読み直し、裏付けがなくなったときだけお知らせします。やめるには「監視をやめて」と伝えてください。
  not_all: 添付ファイルなど、読み直せない出典が {count} 件あります。
  sign_first: 監視できるのは承認済みの記事だけです。承認のあとで、もう一度ご依頼ください。
  nothing: この記事には、読み直せるウェブページやライブラリの出典がありません。お手元の原稿の場合は、先に「チェックして」と伝えてください。
  no_timers: 記事の監視は Slack でのみ行えます。ここでは `copydesk check` を定期的に実行してください。
  stopped: この記事の監視をやめました。
  not_watching: この記事は監視していません。
  title: v{version} の出典が変わり、裏付けがなくなりました
  was: 以前の出典：
  now: 現在の出典：
  silent: 現在の出典には、該当する記述がありません。
  gone: この出典は、2 回続けて読めませんでした。
  offer: 訂正した新しい版を用意しますか？
  no_offer: いま用意できる訂正はありません。
  by: 監視（{author} の依頼）
  note: 次の文の出典が変わったか、なくなりました。現在の出典に合わせて直すか、削ってください：{claims}

home:
  watched: 監視中の記事
  watching: 監視中
  waiting: あなたの承認待ち
  stalled: 停止・失敗した作業
  open: 進行中の記事
  signed: 最近承認された記事
  new: 調査前
  researched: 調査結果の確認待ち
  drafted: 原稿 v{version}（未承認）
  approved: v{version}（承認済み）
  retry: スレッドから再試行できます
  link: スレッドを開く
  more: ほか {count:,} 件
  empty: 進行中の記事も、承認待ちの記事もありません。記事を始めるには、メッセージタブでテーマを送るか、チャンネルで `/invite @Copydesk` と入力してから、テーマを添えてメンションしてください。
  unavailable: 参加中のチャンネルと記事を確認できなかったため、何も表示していません。少し待ってから、このタブを開き直してください。続く場合は、Copydesk の管理者にログの確認を依頼してください。

delivery:
  refused: Slack がこのメッセージを受け付けなかったため、表示できません。作業内容は保存されています。理由は Copydesk のログにあります。
  no_approval: この版は表示できなかったため、承認できません。修正を依頼するか、前の版に戻してください。
  stale_form: このフォームはもう使えません。内容をコピーして、スレッドに返信してください。
