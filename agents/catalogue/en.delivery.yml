delivery:
  refused: Slack would not accept this message, so I can't show it. Your work is saved, and the reason is in Copydesk's log.
  stale_form: This form no longer works. Copy your notes, and reply with them in the thread.
