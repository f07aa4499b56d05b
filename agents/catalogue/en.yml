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
