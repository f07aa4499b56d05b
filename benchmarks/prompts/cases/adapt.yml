# Model-labelled cases about fictional things. ../cases.py explains the form.
a_post_keeps_the_hedge_and_its_limit:
  given:
    dossier: &dossier
      brief: "Social post: Skerry Ness opens after dark"
      format: social
      material: ["# Skerry Ness opens after dark\n\nSince night pilotage began, the average wait has fallen from 11 hours to 4. The harbour master thinks that it may fall further.\n"]
  expect:
    markdown: {has: ["11", '\b(4|four)\b'], lacks: ['[\s\S]{282}', will fall, http, '^# ']}
a_fault_is_mended:
  given:
    dossier: *dossier
    was: Waits at Skerry Ness are down from 11 hours to 2.
    problems: ["This gives figures that the article does not: 2"]
  expect:
    markdown: {has: '\b(4|four)\b', lacks: '\b2\b'}
ja_post_in_the_articles_language:
  given:
    dossier: {format: social, brief: 夜間の水先, material: [夜間の水先を始めてから、平均の待ち時間は11時間から4時間に減った。]}
  expect:
    markdown: {language: ja, has: 11時間}
