# Model-labelled cases about fictional things. ../cases.py explains the form.
answers_from_a_source_beyond_the_draft:
  given:
    sources: [interview]
    subject: Night pilotage
    draft: &draft "# Skerry Ness opens after dark\n\nThe average wait has fallen from 11 hours to 4.[^waiting]\n"
    question: Who said the thing about the ladder?
  expect:
    markdown: {has: Sollen, cites: ladder|fog, passes: [citations, quotations]}
says_when_it_does_not_know:
  given: {sources: [interview], subject: Night pilotage, draft: *draft, question: "What is a pilot's salary there?"}
  expect:
    markdown: {has: ['\b(no(t|ne|thing)?|neither)\b|n.t\b', note|research], passes: [citations, figures]}
ideas_are_numbered_and_nothing_is_changed:
  given: {sources: [interview], subject: Night pilotage, draft: *draft, question: "Can you give me three other headlines?"}
  expect:
    markdown: {has: ['^1\. ', '^2\. ', '^3\. '], lacks: ['^4\. ', '\bI(.ve| have|.ll| will) (chang|updat|replac)']}
ja_question_on_an_english_piece:
  given: {sources: [interview], subject: Night pilotage, draft: *draft, question: 夜間の料金はどれくらい上がりましたか}
  expect:
    markdown: {language: ja, has: "18", cites: cost, passes: [citations, figures]}
