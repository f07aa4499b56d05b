button:
  approve: Approve
  revise: Revise
  stop: Stop
  retry: Retry

decided:
  approve: Approved by {person}
  revise: Revision asked for by {person}
  retry: Retried by {person}

modal:
  title: Revise
  label: What should change?
  hint: On a draft, leave this empty to apply the review's open points.
  submit: Send
  close: Cancel

slack:
  outsider: Only members of this workspace can give me work or approve it.
  modal_failed: I couldn't open the notes form. Reply in the thread with your notes instead.
  continued: "{title} (continued)"
  message: Copydesk
  not_stored: I couldn't save that just now, so nothing has happened. Please try again in a moment.
  too_long: That message is over {limit} characters. Please send a shorter one.
  upload_failed: I couldn't attach {name}. Ask whoever runs Copydesk to check its files:write scope, then ask me for the file.

title:
  research: Research
  draft: Draft v{version}
  review: Review of v{version}
  signoff: v{version} approved by
  file: v{version} as a file
  stopped: Stopped by

heading:
  sources: Sources
  works: What works
  to_fix: What to fix
  unreadable: Files that I couldn't read

progress:
  plan: Planning the research
  research: Researching
  draft: Working on v{version}
  write: Write
  review: Review

gate:
  research: Shall I write the article?
  nothing_found: I found nothing to write from. Tell me what else to look for.
  draft: Sign off v{version}?
  retry: Nothing is lost. Retry goes on from here.

research:
  unsourced: >-
    **No sources.** This was written from the model's own knowledge, and none of it has been
    checked against a source.
  missing: "*Not found:* {missing}"
  nothing: "*Not found:* the sources have nothing on this."
  failed: "*Failed:* {cause}"

review:
  clean: The reviewer found nothing to fix.
  apply_points: Apply the review's open points.

signoff:
  attached: The article is attached, with its sources.
  unapplied: "*Signed off without this note:* {note}"

notice:
  help: |-
    Mention me with a topic, such as *how small harbours schedule pilots*, and I'll work on it in that thread.

    1. I research it and show you the findings with their sources.
    2. You approve, and I write a draft and review it.
    3. You ask for changes or sign it off, and I attach the file.

    Use the buttons, or just reply: *shorter ending*, *where is that figure from?*, *show the research*, *send the file*, *stop*.
  one_piece: This thread already has its article. Mention me in a new message to start another.
  nothing_yet: There is nothing here yet. Give me a topic to start.
  no_draft: There is no draft yet. Approve the research and I'll write one.
  no_version: There is no v{version}. The newest is v{newest}.
  too_early: You sent that before my question was posted, so it approved nothing. Read what I posted, then approve it.
  research_replaced: Newer research has replaced that, so nothing was approved. Use the buttons under the newest.
  draft_written: The research is already approved, and v{version} is written. Use the buttons under its review.
  draft_replaced: v{version} has replaced that draft, so nothing was approved. Use the buttons under its review.
  already_approved: v{version} is already signed off.
  notes_first: A note came in before your approval, so nothing was approved. I'll apply it and ask again.
  say_what: There are no open points to apply. Tell me what should change.
  nothing_to_retry: There is nothing left to retry there.
  nothing_running: I'm not working on anything here just now.

failure:
  search: The search failed.
  unavailable: The model is busy or out of reach, and waiting didn't help.
  refused: The model's provider refused the request. Whoever runs Copydesk will find the reason in its log.
  blocked: The model declined to answer. Other wording may help.
  cut_off: The model stopped before it had finished, so I have left its half answer out.
  malformed: The model's answer wasn't in a form that I can use.
  no_topics: That leaves no topic to research. Tell me what to look into.
  crashed: Something went wrong on my side each time I tried this, so I have set it aside. Whoever runs Copydesk will find the reason in its log.

terminal:
  choices: Type {actions}, or your notes or a question
  saved: Saved {path}
  unsigned: Ended without a sign-off.
