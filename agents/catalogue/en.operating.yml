serve:
  passing_disk: REDIS_URL is not set. On {host} the disk does not last, so the embedded store would lose every thread. Add a Redis with persistence, and set REDIS_URL.
  otlp_protocol: Copydesk exports traces only over HTTP. Set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf, and use the collector's HTTP port, usually 4318.
  cannot_listen: Cannot listen on {host}:{port} ({cause}). Set {setting} to a free port, and HOST to an address of this machine.

forget:
  not_a_thread: That is neither a link to a Slack message nor a thread's key. In Slack, choose Copy link on any message of the thread, or give the key from the log, as in T012AB3CD-C045EF6GH-1700000000.000100.
  erased: "Erased for {thread}:"
  conversation: the conversation and its state
  texts: research, sources, drafts and the sign-off record
  waiting: requests that were waiting or running
  receipts: the record of what was received and posted
  home: its entry in App Home
  spending: its count of tokens and searches
  edits: edits to its messages that were still to be made
  still_in_slack: Its messages and files in Slack, and your backups, are unchanged.
  nothing: Nothing is stored for that thread. Check that REDIS_URL or COPYDESK_DATA_DIR is the bot's own.
  interrupted: Redis did not finish ({cause}). Run the command again.

doctor:
  settings: Settings
  slack: Slack
  socket: Socket Mode
  redis: Redis
  model: Model
  search: Search
  formats: Formats
  remote: Remote roles
  all_well: No problems.
  problems: "Problems: {count}."
  too_slow: There was no answer in {seconds:g} s. Check its address, and that this machine may reach it.
  unexpected: "The check failed with {cause}. Check its settings."
  valid: All are valid.
  slack_ok: The token works for {url}, and has every scope.
  scopes: The bot token lacks {scopes}. Add them under OAuth & Permissions, then reinstall the app.
  socket_ok: SLACK_APP_TOKEN works.
  socket_off: Off, so Slack must reach POST /slack/events. Only a real event can test the signing secret.
  redis_ok: It answers and takes writes.
  embedded_ok: The embedded store runs in {folder}.
  read_only: Redis refuses writes ({cause}). Point REDIS_URL at the primary, and check its free memory and disk and the user's permissions.
  old: Redis {version} is too old. Use Redis 6.2 or later, or Valkey.
  cluster: This is a Redis Cluster, and Copydesk needs a single primary. Turn cluster mode off.
  evicts: "maxmemory-policy is {policy}, so a full Redis would drop threads. Set it to noeviction, with `CONFIG SET maxmemory-policy noeviction` or in the provider's console."
  no_persistence: Redis keeps nothing on disk, so a restart would lose every thread. Set `appendonly yes`, or choose a plan with persistence.
  snapshots_only: Redis keeps only snapshots, so a crash would lose the requests since the last one. Set `appendonly yes`.
  write_failing: Redis cannot write to its disk. Its log gives the cause.
  persistence_unknown: This Redis does not say whether it keeps data on disk. Check that in the provider's console.
  policy_unknown: This Redis does not name its eviction policy. Check in the provider's console that it is noeviction.
  model_ok: "{model} answers, for: {roles}."
  model_key: "The key for {model} was not accepted ({cause}). Correct {key}."
  model_refused: "{model} was refused ({cause}). Check the name in COPYDESK_MODEL or the role's own setting, and that the key may use it."
  model_busy: "{model} is busy or out of reach ({cause}). Check the quota, the network and {address}."
  search_off: Off. No topic leaves for a search provider.
  search_ok: "{name} answers."
  search_failed: "{name} failed ({cause}). {fix}"
  tavily: Check TAVILY_API_KEY and the account's credits, and TAVILY_API_URL if it is set.
  searxng: Check SEARXNG_URL, and that search.formats in its settings.yml lists json.
  formats_ok: "{names}."
  no_remote: None.
  remote_ok: "{address} answers, and does not refuse the token."
  remote_token: "{address} refused the token. Give COPYDESK_A2A_TOKEN the same value on both sides or, for an outside agent, correct COPYDESK_A2A_OUTSIDE_TOKENS."
  remote_failed: "{address} does not answer as an A2A agent ({cause}). Start it, or correct COPYDESK_A2A_URL and COPYDESK_A2A_ROLES."
