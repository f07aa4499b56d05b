slash:
  opening: "{person} asked me to look into this:"
  not_invited: I can't post here, so I haven't started. Type `/invite @Copydesk` in this channel and try again, or use `/fanout` in a direct message with me.
  no_access: I can't post here, so I haven't started. In a private channel, type `/invite @Copydesk` and try again. I can't join other people's direct messages, but `/fanout` works in one with me.
  archived: This channel is archived, so I haven't started. Use `/fanout` in another channel, or in a direct message with me.
  cannot_post: Slack won't let me post here ({error}), so I haven't started. Try another channel, or ask whoever runs Copydesk.

aside:
  noted: I have your notes, and will turn to them as soon as this step is finished.

home:
  waiting: Waiting for your sign-off
  open: Your open pieces
  new: Not researched yet
  researched: Researched, no draft yet
  drafted: Draft v{version}
  link: Open the thread
  more: …and {count:,} more.
  empty: Nothing is open, and nothing waits for your sign-off. To start a piece, send me a topic in the Messages tab, or type `/invite @Copydesk` in a channel and mention me there with one.
  unavailable: I couldn't check your channels and pieces just now, so I'm showing none. Open this tab again in a moment. If this stays, ask whoever runs Copydesk to look at its log.
