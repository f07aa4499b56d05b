description: A casual read of a few minutes, with things to try today.
audience: Busy people reading on a phone, who want something that they can use.
voice: Casual and warm, like a well-informed friend. Short sentences, everyday words.
outline:
  - A title that promises something useful today.
  - A lead on why this matters now.
  - An overview of the subject.
  - What is new.
  - Things to try, as a list of examples that a reader can use today.
  - A short summary.
length:
  words: {at_least: 200, about: 600, at_most: 1200}
  characters_if_language_has_no_spaces: {at_least: 500, about: 2000, at_most: 4000}
rules:
  title_required: true
  title_characters: {at_least: 25, about: 40, at_most: 55}
  lead_required: true
  section_count: {at_least: 4, about: 4, at_most: 6}
  required_sections:
    - heading_contains_one_of: [Overview, basics, big picture, at a glance, 概要, 基本, 全体像]
    - heading_contains_one_of: [What is new, new, latest, changed, 新しいこと, 新し, 最新, 新機能, 新情報]
    - heading_contains_one_of: [Things to try, try, tips, 試してみよう, 試, やってみ, 実践]
      least_list_items: 3
    - heading_contains_one_of: [Summary, takeaway, takeaways, recap, wrap-up, in short, まとめ, おわりに]
  emoji_in_section_headings: true
  markdown_limited_to: [headings, lists]
policy:
  - The title promises something useful today, and the piece delivers it.
  - The lead says why this matters now.
  - Each example is specific, and a reader can act on it today.
  - The tone is casual, and any jargon is explained in passing.
  - Nothing is stated more strongly than its evidence.
