slash:
  opening: "{person} asked me to look into this:"
  not_invited: I can't post here, so I haven't started. Type `/invite @Copydesk` in this channel and try again, or use `/fanout` in a direct message with me.
  no_access: I can't post here, so I haven't started. In a private channel, type `/invite @Copydesk` and try again. I can't join other people's direct messages, but `/fanout` works in one with me.
  archived: This channel is archived, so I haven't started. Use `/fanout` in another channel, or in a direct message with me.
  cannot_post: Slack won't let me post here ({error}), so I haven't started. Try another channel, or ask whoever runs Copydesk.
