language:
  script: "[a-z]"

button:
  correct: Prepare the correction
  show: Full text
  findings: All findings
  search: Search the web
  approve: Approve
  revise: Revise
  stop: Stop
  retry: Retry
  publish: Publish
  overwrite: Overwrite
  put_away: Put away

decided:
  correct: "{person} asked for the correction"
  approve: Approved by {person}
  revise: "{person} chose to change this"
  search: Search approved by {person}
  retry: Retried by {person}
  publish: "{person} chose to publish"
  overwrite: "{person} chose to overwrite"
  replaced: Replaced by a newer message below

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
  too_long: That message is over {limit} characters, so I have not read it. Please send a shorter one, or attach the text as a file.
  upload_failed: I couldn't attach {name}. Ask whoever runs Copydesk to check its files:write scope, then ask me for the file.

title:
  research: Research
  research_changes: "Research: what changed"
  results: Results
  draft: Draft v{version}
  changes: "Draft v{version}: what changed since v{earlier}"
  rewritten: "Draft v{version}: mostly new since v{earlier}"
  compare: From v{old} to v{new}
  review: Review of v{version}
  approvers: "Nothing was approved. Only an approver can sign off, so a piece in your direct messages has to be started again in a channel with one. The approvers:"
  record: The record of this piece
  signoff: v{version} approved by
  file: v{version} as a file
  check: Check of {name}
  stopped: Stopped by

heading:
  sources: Sources
  works: What works
  to_fix: Optional points from the reviewer

progress:
  plan: Planning the research
  research: Researching
  read: Read what you gave me
  aggregate: Writing one answer
  draft: Working on v{version}
  write: Write
  edit: Edit against the brief and the sources
  review: Check against the sources, and review
  sources: Reading your sources
  check: Checking {name}
  steps_done: "Steps done: {done} of {steps}"

gate:
  research: Shall I write the article?
  results: Shall I turn these results into an article?
  search: Shall I search the web for these?
  nothing_found: I found nothing to write from. Tell me what else to look for.
  draft: Sign off v{version}?
  retry: Nothing is lost. Retry goes on from here.

brief:
  about: "**Brief:** {value}"
  reader: "- Reader: {value}"
  length: "- Length: {value}"
  angle: "- Angle: {value}"
  voice: "- Voice: {value}"
  file: "- {name}: {role}"
  roles: "*Tell me if I have the brief, or a file's role, wrong.*"
  words: "{amount} words"
  characters: "{amount} characters"
  near: about {about:,}
  at_least: at least {at_least:,}
  at_most: at most {at_most:,}
  between: "{at_least:,} to {at_most:,}"
  has: The piece has {has}.
  has_and_asks: The piece has {has}, and the brief asks for {asked}.
  missed: "This misses the brief: {how}"

role:
  source: source, read whole
  draft: your draft, to build on. It is not its own source
  voice_sample: voice sample. I take no facts from it
  style_guide: style guide. I take no facts from it

research:
  partly_unsourced: >-
    **No sources for part of this.** What has no citation may come from the model's own knowledge.
  looked: "*Looked in:* {places}."
  in_given: what you gave me
  in_library: the library
  in_web: the web
  between_places: ", "
  library_withheld: The library is not searched for a guest, or in a channel shared with another organisation.
  in_parts: Your sources are too long to read at once, so I read all of them in {parts} parts.
  abridged: "*Findings shown: {shown} of {facts}.*"
  doubts: "*Left out as not borne out: {count}.*"
  dropped: "*Dropped:* {topics}"
  unsent: >-
    These searches were written from your files or discussion, so I have not sent them to the web.
    *Search the web* sends them as they stand:
  unsent_for_draft: >-
    These searches were written from your files or discussion, so I have not sent them to the web.
    To have one sent, ask me for it in your own words:
  unsourced: >-
    **No sources.** This was written from the model's own knowledge, and none of it has been
    checked against a source.
  missing: "*Not found:* {missing}"
  missing_so_far: "*Not in your own sources; the web was not searched for it:* {missing}"
  nothing: "*Not found:* the sources have nothing on this."
  left_out: "*Left out, because the source does not bear it out:*"
  failed: "*Failed:* {cause}"

style:
  kept: "**Remembered:** {rule}"
  replaced: "**It replaces:** {rule}"
  overruled: "**In this conversation only, it sets aside:** {rule}"
  dropped: "**Dropped:** {rule}"
  rule: "{text}"
  style_guide: "Style guide: {text}"
  voice_sample: "Voice sample: {text}"
  in_channel: "(this channel or DM; {author}, {date})"
  in_workspace: "(whole workspace; {author}, {date})"
  checked: "Code checks for: {words}."
  set_aside: "*Set aside here.*"
  heading: "**House style here**"
  how_to_drop: To drop one, say for example *drop rule {label}*.
  none: "No house style is kept here. To start one, say for example *remember: US spelling, and never say leverage*."
  unclear: "I changed no rule, as I could not tell which you mean. Put it in your own message, as in *remember: never say leverage*, or say *list the rules*."
  not_style: I keep only rules about how to write, so later pieces will not follow “{words}”.
  draft_unchanged: v{version} is as it was. To bring it into line, ask me to *apply the house style*.
  approve_apart: Nothing was approved. Please approve with the button, or in a message of its own.
  members_only: No rule was changed. Only a full member of this workspace can set or drop one, in a message of their own.
  approvers_only: Only an approver can change the workspace's rules, so those are as they were. You can set a rule for this channel.
  files_withheld: Kept guides and samples are not used or listed for a guest, or in a channel shared with another organisation.
  not_kept_here: I did not keep {name}, since kept files are not used in a channel shared with another organisation. Attach it to a request to use it for that piece.
  rule_too_long: I did not keep a rule of over {limit} characters. Split it, or attach it as a style guide.
  file_too_long: "I did not keep {name}: it has {count} characters, and I keep up to {limit}. Attach the part that matters."
  full: "I did not keep “{text}”: a channel, like the workspace, holds up to {rules} rules and {files} files. Drop one first."

bounds:
  only_given: As asked, I use only what you give me in this thread. To change that, say *you may search the web*.
  no_web: As asked, I send nothing from this thread to web search. To change that, say *you may search the web*.
  anywhere: I may search again in this thread.
  not_theirs: The limit on searching stays. A guest can lift only a limit that they set themselves, so ask a full member of this workspace.
  nothing_given: I was asked to use only what you give me, and I have no source for this, so I have searched nowhere. Attach one, or say *you may search the web*.

own:
  draft: the draft
  missing: I can't find the draft. Attach it as a Markdown or Word file, paste it or link to it, and say what it needs.
  one_draft: A thread works on one draft, so I have changed nothing. Mention me with each in a new message.
  as_given: This is {name}, as you gave it.
  why: Why
  not_checked: "*I have taken your own facts on trust. Say* check this *to have them checked against their sources.*"
  how_to_fix: "*Say* fix those *to have them corrected.*"

review:
  more: …and {count} more.
  no_opinion: "⚠️ **{reviewer} has not reviewed this version.** {cause}"
  left_out: "*From the writer:* {what}"
  clean: The reviewer found nothing to fix.
  apply_points: Apply the review's open points.
  how_to_apply: "*To apply these, choose Revise and leave the notes empty.*"
  separator: ", "

fanout:
  help: |-
    `/fanout` runs many look-ups at once and gives you one answer.

    - Let me plan the tasks: `/fanout compare how five EU ports charge for pilots`
    - Or give your own, one on each line, up to 50.
  too_many: That is {count} tasks, and I run at most {limit} at once. I have started none of them. Please send them in parts.

score:
  claims: "{supported} of {claims} claims found in their sources"
  code_only: "cited sentences checked by code alone: {claims}"
  worked_out: "{count} worked out"
  own: "{count} the team's own"
  to_vouch: "uncited figures to vouch for: {count}"
  explanation: "{count} explanation or advice"
  unchecked: "{count} unchecked"
  unreadable: "{count} not checked (source unreadable)"
  unsourced: "{count} not checked (no sources)"
  policy: policy {met} of {rules}
  open: "open findings: {count}"

vouch_list:
  title: These figures have no citation, so they are yours to vouch for.
  line: "line {line}: {figures}"

verdict:
  partly: The source backs only part of this. {gap}
  not: The source does not back this. {gap}
  contradicted: The source says otherwise. {gap}
  elsewhere: The cited source does not give this, but another does. Cite that one.
  uncited: This has no citation, and was not found in the sources. {gap}
  heading: This heading says more than the sources do. {gap}
  misstated: A figure or quotation here differs from what {author} wrote.
  example: "Unchecked: taken for a made-up example, since no source gives these figures or words."
  unchecked: "Unchecked: the model gave no verdict on this."

source:
  unreadable: "I couldn't read {name}: {cause}"
  partly: "Part of {name} was not read: {cause}"
  too_many: I can take {limit} links and {limit} files in one message, so I did nothing with this one. Please send them in parts.
  cut_short: "I could read only the start of these, as the model's context is full: {names}."
  none_readable: That leaves me nothing to write from, so I have stopped. Send it again in a form that I can read, or give me the topic without it.
  discussion: The discussion in this thread
  forwarded: Message from {author}
  pasted_table: Pasted table
  too_much_text: A thread can hold {characters} characters of text from files and links. These would pass that, so I did nothing with this message. What I had before is kept. Please send only the parts that matter, or start another thread.
  too_many_earlier: I read only the latest {limit} of the files, forwards and tables that were posted before I was asked in. Please send any others that I should use.
  set_aside: "This is a new topic, so I have set aside the sources of the last: {names}. Attach any that I should still use."
  kept: I'll use that. What should I write about?
  use_these: Use the attached sources.
  no_links: That draft links to no sources, so there was nothing to check its claims against.

ruling:
  applied: "- ✅ **{author}**: {note}"
  not_applied: "- ❌ **{author}**: {note} — *not applied:* {why}"
  partly: "- 🔶 **{author}**: {note} — *partly applied:* {why}"
  uploaded: This is the text that {author} uploaded, word for word.
  merged: "{author} edited v{base}. I merged those edits with the changes made since."
  own_words_changed: ⚠️ This changes words that a person wrote.
  overruled: Another note overruled it.
  absent: The draft does not have those words.
  no_change: The writer changed nothing.
  no_answer: The writer did not say that it had applied this. Please look at the changes.
  not_exact: The writer did not use your exact words.
  elsewhere: The writer changed sections that this note does not concern, so I kept those as they were.
  more_than_wording: The writer also changed a figure, quotation, link, image or piece of code, so I kept that part as it was.
  markup: The writer put in a link or markup that is not yours, so I kept that paragraph as it was.
  cut_by_checks: The checks against the sources changed or cut some of what the writer added.
  for_the_writer: It changed no research, and was passed on to the writer.
  failed_checks: What the writer added did not pass the checks against the sources.

clash:
  found: "**Two edits changed the same words.** All the other changes are merged."
  before: "**{number}.** It read:"
  first: "**A**, in the draft for now, by {author}:"
  second: "**B**, by {author}:"
  nothing: "*(nothing)*"
  for: "{desk} for {names}"
  question: Reply with which to keep, such as *keep B*, *keep mine* or *keep both*, or give new words. The draft can't be signed off until then.
  first_settle: Nothing was approved, because two edits still clash.

comment:
  by: "{author} (in {uploader}'s file)"
  unnamed: Someone
  anchored: "On “{anchor}”: {text}"
  reply: "(replying to {author}) {text}"

companion:
  main: Article
  working: Working from the article
  source: v{version} of the article
  attached: Here it is as a file. Ask for *Word*, *HTML* or *the record* if you need them.
  checked: Made from v{version} of the article, and checked against that alone.
  compared: Made from v{version} of the article. Code compared the two for blocks, figures, code, links and citations, but nothing has compared their meaning.
  compared_digits: Made from v{version} of the article. Code compared the two for blocks, digits, code, links and citations. It cannot read units or numbers in words in these languages, and nothing has compared their meaning.
  inherited: "That version has open findings of its own, which may carry over: {count}."
  behind: ⚠️ This was made from v{old} of the article, which is now at v{new}. Ask me to *update* it.
  left_behind: "The article is now at v{version}, so these are behind it: {pieces}. Ask me to *update* any of them."
  current: This is already made from v{version} of the article. Tell me what should change.
  none_behind: Nothing here is behind the article.
  which: "I can't tell which piece you mean, so nothing was approved or changed. This thread has: {pieces}."
  which_language: Which language? Say, for example, *translate it into Japanese*.
  unknown: "I can't make that from the article. I can make these: {kinds}."
  too_many: A thread can hold {limit} companions, so I have made none of these.

companion_kind:
  translation: Translation
  social: Social post
  linkedin: LinkedIn post
  blurb: Newsletter blurb
  summary: Summary
  headlines: Headline options

check_companion:
  missing: This part of the article is missing from the translation.
  added: The article has nothing that matches this.
  untranslated: This is not translated.
  abridged: This is much shorter than the article's, so some of it may be missing.
  reshaped: Its headings, paragraphs, list items or table cells differ from the article's.
  not_kept: This should be exactly as it is in the article.
  part_lost: "The article has code, citations or addresses here that this lacks: {what}"
  part_added: "This has code, citations or addresses that the article lacks here: {what}"
  figure_lost: "The article gives figures here that this does not: {what}"
  figure_added: "This gives figures that the article does not: {what}"
  not_said: The article does not say this. {gap}

publish:
  ask_publish: Publish v{version} to {name}?
  ask_retry: Try again to publish v{version} to {name}?
  ask_overwrite: Overwrite those edits on {name} with v{version}?
  which: Where shall I publish v{version}?
  goes_now: It will go live at once.
  goes_at: It will go live at {moment}.
  updates: This updates the post on {names}, even if it is live.
  cites_footnotes: Sources will be footnotes.
  cites_links: Sources will be links.
  cites_none: No sources will be cited.
  confirm: Nothing is published yet. Check that this is what you meant.
  newer: Nothing is published yet, because that is not the newest version. To publish v{newest} instead, it has to be signed off.
  title: v{version} sent to {name} by
  draft: It is a draft there, which readers cannot see. Say *publish to {name} live*, or give a time.
  scheduled: It goes live at {moment}.
  live: It is live.
  pull_request: It is a pull request, and is on the site only once that is merged.
  withheld: "Private sources that it does not cite: {count}. The record keeps them."
  no_author: "The post is under Copydesk's account there, not {author}'s: the site has no single author of that name, or my account may not choose one. Set the author there."
  refused: v{version} could not be published to {name}.
  in_doubt: I can't tell whether v{version} reached {name}. Retry looks first, so it makes no second copy.
  edited: Someone has edited this on {name} since I put it there, so I have left it as it is. To keep their edits, bring them into a new version here.
  summary: v{version} was signed off by {name} in Copydesk. Text `{digest}`.
  nothing_signed: Nothing was published, because no version is signed off yet.
  not_signed: Nothing was published, because v{version} is not signed off.
  no_such_place: "Nothing was published, because I have no destination of that name. I have: {names}."
  unclear_time: Nothing was published, because I could not tell the time. Give it as in *tomorrow at 9am* or *2030-03-01 09:00*.
  past: Nothing was published, because {moment} has passed. Give a later time, or say *live*.
  needs_click: Nothing was published or signed off. To publish, click the button. To sign off, use Approve, or say *approve* with the version's number.
  stale: That button has been used or replaced, so this click published nothing. Say *publish* to start again.
  approvers: "Nothing was published. Only an approver can publish:"
  guest: Nothing was published. A guest can publish only as a listed approver.
  yourself: Nothing was published, because that request was not your own. Say *publish* to do it in your own name.
  only: "I publish only a signed version, when that is all that a message asks, and only to: {names}. Say *publish to* and the name. For anywhere else, say *send it as Word*, *HTML* or *Markdown*."
  help: "- **Publish:** once it is signed, *publish to* and a name ({names}). Add *live* or a time, or it stays a draft there."

publish_refused:
  no_secret: Its secret is not set. Whoever runs Copydesk has to set the variable that secret_env names.
  bad_secret: It did not accept the secret. Whoever runs Copydesk has to check the user, and renew the secret.
  not_allowed: The account lacks the right to do this. The site's administrator has to grant it.
  not_found: The site or repository was not found. Whoever runs Copydesk has to check its entry in COPYDESK_DESTINATIONS.
  taken: Something else is already at that address. Ask for another slug and sign that version off, or remove what is there.
  unreachable: It did not answer. Check its address, and that it is running.
  other: It did not take the request.

signoff:
  open: "**Findings still open: {count}.** The record lists them."
  cost: "Text `{digest}` · {tokens:,} tokens · {searches} searches · {seconds} s of work · {models}"
  attached: Here is the article as a file. Ask for *Word*, *HTML*, *inline links* or *the record* if you need them.
  private: "Private sources named in this file: {count}. For a copy that names none, say *send it for the public*."
  unapplied: "It was signed off without these notes:"

notice:
  help: |-
    Mention me with a topic, such as *how small harbours schedule pilots*, or with a draft of your own. I work in that thread, and you sign off.

    - **Write:** I research, you approve, and I draft and check it. Give the reader, length and voice, and any links or files. Say *use only these* to turn search off, or *go straight to the draft*.
    - **Your draft:** attach, paste or link it, and say *copy-edit this*, *check this* or *update this*.
    - **Change it:** *shorter ending*, *where is that figure from?*, *go back to v2*, *stop*, or upload your own edit.
    - **Make more of it:** ask for a translation, a social post, a newsletter blurb, a summary or headlines.
    - **House style:** *remember: US spelling* holds for later pieces too.
    - **Finish:** *send it as Word and HTML*, or *put it away* to take it off my Home tab.
  put_away: "{author} put this piece away, so it is off everyone's Home tab. Nothing is deleted, and it comes back when someone works on it again."
  one_piece: This thread already has its article. Mention me in a new message to start another.
  guest: Nothing was changed. Slack does not show you as a full member of this workspace, and a guest can sign off or vouch only as a listed approver. You can still give notes.
  wrong_thread: "Nothing was approved or changed, since each piece has its own thread. Reply in the thread of the one that you mean, or say *write about …* to start another:"
  nothing_yet: There is nothing here yet. Give me a topic to start.
  no_draft: There is no draft yet. Approve the research and I'll write one.
  no_research: This kind of piece is written without research.
  no_version: There is no v{version}. The newest is v{newest}.
  too_early: You sent that before my question was posted, so it approved nothing. Read what I posted, then approve it.
  not_shown: Nothing was approved, because I can't be sure that this thread has shown you what I hold. Here it is again.
  research_replaced: Newer research has replaced that, so nothing was approved. Use the buttons under the newest.
  draft_written: The research is already approved, and v{version} is written. Use the buttons under its review.
  draft_replaced: v{version} has replaced that draft, so nothing was approved. Use the buttons under its review.
  already_approved: v{version} is already signed off.
  notes_first: A note came in before your approval, so nothing was approved. I'll apply it and ask again.
  unapplied: Nothing is approved yet, because these notes were never applied. Use their Retry or reply *retry*, or answer my question about them, or approve again to go on without them.
  approve_yourself: That was someone else's approval, and I can't give it for them. Use Approve to sign off in your own name.
  unchanged: The notes led to no change, so v{version} stands.
  nothing_to_do: I found nothing for me to do in that. Ask *what can you do?* for a list.
  conflict: These notes pull in different directions, so I have changed nothing yet. Reply with which to follow.
  one_upload: Attach your edited version as one Markdown or Word file.
  same_upload: That file has the same text as v{version}, so nothing has changed.
  nothing_to_merge: That file adds nothing to v{version}, so nothing has changed. To have v{base} again, say *go back to v{base}*.
  no_difference: v{old} and v{new} have the same text.
  same_topics: Nothing has changed, so the research above stands.
  say_what: There are no open points to apply. Tell me what should change.
  nothing_to_retry: There is nothing left to retry there.
  straight_later: I'll go on to the draft as soon as there is research to write from. If I have asked you something above, please answer that first.
  no_gate_to_pass: v{version} is already written, and a sign-off cannot be skipped. Use the buttons under its review.
  vouch_too_late: That was not sent under v{version}, the newest, so I have recorded nothing. Read its review, and vouch again if you need to.
  nothing_to_search: No searches are waiting for approval under the newest research, so I have sent nothing.
  straight: "{author} asked to go straight to the draft, so I have passed the research in their name. The draft still needs a sign-off."
  vouched: "{author} vouches for this, and the record says so. I won't flag it again:"
  vouched_against_source: ⚠️ Any citation on it stays, though that source does not back it. Ask me to take the citation off if readers should not see it.
  nothing_flagged: Nothing is flagged in v{version}, so there is nothing to vouch for.
  nothing_to_vouch: I can't tell which flagged sentence you mean. Quote a few words of it.
  nothing_running: I'm not working on anything here just now.

unread:
  kept: "I haven't read that, because {why}. I have kept it: if it was for me, reply *retry* once there is room. The buttons still work, and so do *approve*, *show the draft*, *send it as Word* and *stop*."
  thread_budget: this thread has used its budget of tokens
  daily_budget: the workspace has used its budget of tokens until midnight UTC
  person_budget: you have used your share of tokens until midnight UTC

failure:
  search: The search failed. If that goes on, whoever runs Copydesk can find the cause with `copydesk doctor`.
  tavily_key: Tavily did not accept Copydesk's key, so the web was not searched. Whoever runs Copydesk can correct `TAVILY_API_KEY`.
  tavily_credit: The Tavily account's credit is spent, so the web was not searched. Whoever runs Copydesk can add credit or raise the limit at app.tavily.com.
  searxng_blocked: SearXNG gave no results, and says that engines it asks are blocking it or down. Try again later, or whoever runs Copydesk can enable other engines in SearXNG's settings.
  searxng_limiter: SearXNG's limiter turned Copydesk away, so the web was not searched. Whoever runs Copydesk can add its address to `pass_ip` in SearXNG's `limiter.toml`.
  searxng_json: SearXNG refused to answer in JSON, so the web was not searched. Whoever runs Copydesk can add `json` to `search.formats` in SearXNG's `settings.yml`, and restart it.
  tasks: "These tasks failed: {tasks}. The other results are above. Retry redoes only these, and the summary."
  unavailable: The model is busy or out of reach, and waiting didn't help.
  refused: The model's provider refused the request. The reason is in Copydesk's log.
  bad_key: The model's provider did not accept Copydesk's key. `copydesk doctor` says which one.
  quota: The model's quota for today is spent. A free Gemini key gives about one article a day. Whoever runs Copydesk can turn on billing or raise the limit at aistudio.google.com. Otherwise, retry tomorrow.
  credit: The credit with the model's provider is spent. Whoever runs Copydesk can add credit or raise the spending limit there.
  too_long: This is more than the model can read at once. Give me less, or whoever runs Copydesk can set `COPYDESK_MODEL_CONTEXT` to the model's context, so that I read long sources in parts.
  prompt_cut: The model's server dropped part of what I sent, so I have not used its answer. Whoever runs Copydesk can raise the server's context (`OLLAMA_CONTEXT_LENGTH` on Ollama), and set `COPYDESK_MODEL_CONTEXT` to match.
  vertex_location: Vertex has no such model in this location. Whoever runs Copydesk can set `GOOGLE_CLOUD_LOCATION` to `global`, `us` or `eu`, and check the model's name.
  blocked: The model declined to answer. Other wording may help.
  cut_off: The model stopped before it had finished, so I have left its half answer out. If the text is long, ask for a part of it at a time.
  malformed: The model's answer wasn't in a form that I can use.
  unknown_format: "There is no format called {name}. These are the formats: {known}."
  bad_format: "That format's file has a mistake: {problem}"
  thread_budget: This needs about {needed} more tokens, and this thread has {left} left of its {limit}, so I have stopped. Ask for less, or have whoever runs Copydesk raise `COPYDESK_THREAD_BUDGET` and then use Retry. You can still see, export or sign off a draft.
  daily_budget: This needs about {needed} more tokens, and the workspace has {left} left of today's {limit}, so I have stopped. Ask for less, or use Retry after midnight UTC or once whoever runs Copydesk has raised `COPYDESK_DAILY_BUDGET`. You can still see, export or sign off a draft.
  person_budget: This needs about {needed} more tokens, and you have {left} left of your share of {limit} for today, so I have stopped. Ask for less, or use Retry after midnight UTC or once whoever runs Copydesk has raised `COPYDESK_PERSON_SHARE` or `COPYDESK_DAILY_BUDGET`. A colleague's Retry uses their own share. You can still see, export or sign off a draft.
  no_topics: That leaves no topic to research. Tell me what to look into.
  crashed: Something went wrong on my side each time I tried this, so I have set it aside. The reason is in Copydesk's log.

terminal:
  choices: Type {actions}, or your notes or a question
  saved: Saved {path}
  kept: Kept the earlier file as {path}
  unsigned: Ended without a sign-off.

# Each completes "I couldn't read NAME: …".
details:
  heading: For the site
  slug: Slug
  description: Description
  tags: Tags
  author: Author
  images: Images
  stray_figures: "The description has a figure that the text lacks: {figures}."
  no_alt_text: "{name} has no alt text. Tell me what it shows."
  unplaced: "Attached, but not in the text: {names}. Tell me where to put each."
  place_these: Put the attached images where they fit.
  bad_slug: A slug needs letters from a to z, or digits.
  bad_author: I could not tell who the author is. Write “the author is” and the name.
  bad_description: The new description had a figure that the text lacks, so I kept the old one.

unreadable_in_folder:
  garbled: its fonts don't say which letters they draw, so its text comes out as nonsense. Replace it with the original document, or export it again.
  scan: it is a scan with no text. Replace it with a version that has selectable text.
  encrypted: it is locked with a password. Replace it with a copy that has none.
  too_large: it is too large (over 25 MB, or with too much packed inside). Split it into smaller files.
  gone: it is no longer there, or it links to a file that is not. Restore the file, or remove the link.
  timeout: it took too long. Split it into smaller files.
  unsupported: I don't read that kind of file. If it is a source, save it in the folder as PDF, .docx, .xlsx, .pptx or text.
  damaged: it is damaged, or not the kind of file that its name says. Replace it with a good copy.
  not_text: it doesn't hold text. Save it again as UTF-8 text.
  empty: I found no text in it. Replace it with a version that has the text, or remove it.
  no_access: I'm not allowed to open it. Let the user that runs Copydesk read it.
  login_wall: it is a saved login page, not the source. Log in, and save the page in the folder as a PDF.
  robot_check: it is a saved check for robots, not the source. Open the page in a browser, and save it in the folder as a PDF.
  needs_scripts: it has no text until a browser runs its scripts. Open it in a browser, and save it in the folder as a PDF.

unreadable:
  large_image: it is over 10 MB, or has over 50 million pixels in all. Attach a smaller copy.
  many_images: this thread already has 30 images, which is the most that I keep.
  many_comments: it has more comments than I take at once (200, or 100,000 characters). Resolve some and upload it again.
  too_many: the draft links to more sources than I read in one check (200 web pages, 2,000 files). Check it in parts.
  login_wall: it is behind a login, or the site turns away automated readers. Save it as a PDF and attach that.
  robot_check: the page is a check for robots, not the source. Open it in a browser, save it as a PDF and attach that.
  needs_scripts: the page has no text until a browser runs its scripts. Open it in a browser, save it as a PDF and attach that.
  garbled: its fonts don't say which letters they draw, so its text comes out as nonsense. Attach the original document, or export it again.
  open_quote: a cell opens with a quotation mark that is never closed, so its rows run together. Close it, or save the table again from a spreadsheet.
  scan: it is a scan with no text. Attach a version with selectable text.
  encrypted: it is locked with a password. Attach a copy without one.
  too_large: it is too large (over 25 MB, or 5 MB for a web page, or with too much packed inside). Attach only the part that matters.
  gone: it is no longer there. Check the address, or attach a copy.
  robots: the site's robots.txt asks automated readers to stay out. Attach a copy if you may use it.
  private_address: its address is not on the public internet. Attach a copy, or ask whoever runs Copydesk to allow that network.
  timeout: it took too long. Try again, or attach only the part that matters.
  unreachable: the server didn't answer properly. Check the address and try again, or attach a copy.
  refused: the site refused the request. Check the address, or attach a copy.
  not_web: it doesn't lead to a web address. Give a link that starts with https://, or give the file with --source or, in Slack, attach it.
  ambiguous: more than one file could be meant. Write the path of the right one in the draft, or give that file alone with --source.
  no_file: there is no such file. Check the path, or give the file with --source.
  templated: its address is filled in when the site is built. Link to the page itself.
  not_beside: it is not beside the draft. Give it with --source or, in Slack, attach it with the draft.
  unsupported: I don't read that kind of file. Attach it as PDF, .docx, .xlsx, .pptx, HTML, Markdown, reStructuredText, text, CSV, a transcript (.vtt, .srt) or an email (.eml).
  damaged: it is damaged, or not the kind of file that its name says. Save it again and attach the new copy.
  not_text: it doesn't hold text. Save it as UTF-8 text and attach that.
  empty: I found no text in it. Attach a version with the text, or paste it.
  no_access: I'm not allowed to open it. Ask whoever runs Copydesk to give me access.
  outside: it links to a place outside its folder. Put the file itself in the folder.
  not_in_slack: it is not stored in Slack, or Slack won't share it with me. Upload a copy here.
  slack_login: Slack asked me to log in for it. Ask whoever runs Copydesk to add the files:read scope and reinstall the app.

# Each completes "Part of NAME was not read: …".
omitted:
  scanned_pages: "these pages are scans or pictures, with no text: {which}."
  garbled_pages: "the text on these pages comes out as nonsense, since their fonts don't say which letters they draw: {which}."
  picture_slides: "these slides are pictures, with no text: {which}."
  hidden_slides: "these slides are hidden: {which}."
  hidden_sheets: "these sheets are hidden: {which}."
  hidden_cells: "these sheets have hidden or struck-out cells: {which}."
  formulas: "these sheets have formulas that were saved without their results: {which}."
  objects: "it holds pictures, charts or embedded files, and I read only text ({which} in all)."
  attachments: "its attachments are read only when you send them by themselves: {which}."
  cues: "these lines are not part of a caption with a valid time: {which}."

format_rule:
  no_title: "The piece does not open with a title. Put one on the first line, after a single #."
  second_title: "This is a second title. Make it a ## section heading."
  title_under: "The title is too short: {count} characters, and the format asks for at least {limit}."
  title_over: "The title is too long: {count} characters, and the format allows {limit}."
  no_lead: There is no lead. Add a paragraph straight after the title.
  sections_under: "Too few ## sections: {count}, and the format asks for at least {limit}."
  sections_over: "Too many ## sections: {count}, and the format allows {limit}."
  no_section: "A section is missing after this one. Its ## heading needs one of these: {words}."
  empty_section: This section has a heading and nothing under it.
  items_under: "Too few list items in this section: {count}, and the format asks for at least {limit}."
  no_emoji: This heading needs an emoji.
  markdown: The format does not allow {markup}. Write this without.
  words_under: "The piece is too short: {count:,} words, and the format asks for at least {limit:,}."
  words_over: "The piece is too long: {count:,} words, and the format allows {limit:,}."
  characters_under: "The piece is too short: {count:,} characters, and the format asks for at least {limit:,}."
  characters_over: "The piece is too long: {count:,} characters, and the format allows {limit:,}."
  avoid: The house style avoids “{word}”. Say it another way.
  prefer: The house style has “{say}”, not “{word}”.
  banned: The format bans “{phrase}”. Say it another way.
  no_code: The piece needs a fenced code block that names its language.
  python: "This is not valid Python: {problem}."
  python_deep: This Python is nested too deeply to check. Break it into smaller expressions.
  python_long: This Python is too long to check. Split it into blocks of up to {limit:,} characters.

format_file:
  at_line: "{file}, line {line}: {problem}"
  at_field: "{file}, line {line}, {field}: {problem}"
  whole_file: "{file}: {problem}"
  unreadable: It cannot be read ({cause}).
  no_folder: The folder of formats cannot be read ({cause}).
  too_large: It is larger than {limit} KB.
  encoding: It is not plain UTF-8 text. Save it as UTF-8.
  same_name: Both files define the format {name}. Remove or rename one.
  other_name: A format is named after its file. Remove this line, or rename the file.
  yaml: This is not valid YAML ({cause}). Check this line and the one above. Use plain spaces, not tabs or no-break spaces, and put quotes round text that has a colon in it.
  too_deep: It is nested too deeply.
  alias: A value is reused with * or &. Write it out in each place.
  duplicate: This field is already set on line {line}. Keep one of the two.
  unknown: There is no such field. The fields here are {known}.
  misspelt: There is no such field. Did you mean {suggestion}?
  missing: This field is required.
  empty: This has no value. Give it one, or remove it.
  text: This should be text. If it has a colon in it, put quotes round it.
  list: This should be a list, with each entry on its own line after "- ".
  fields: "This should hold fields, each on its own line as name: value. The fields here are {known}."
  number: This should be a whole number in plain digits, such as 1200.
  switch: This should be true or false.

command:
  no_key: "{problem} Or add --no-model, which checks by code alone and needs no key."
  no_file: there is no such file.
  folder: it is a folder. Give one of its files.
  not_a_draft: it is not a kind of draft that I check. Give a Markdown or Word (.docx) file.
  passage: "{source} says: {text}"
  see_reading: To see what was read from a source, run `copydesk read` with its path or address.
  author: the author
  no_drafts: "{folder} has no Markdown, MDX or Word file to check."
  in_all: "Checked {checked} of {drafts} drafts. With findings: {faulted}."
  title: "Title: {title}"
  date: "Date: {date}"

check_citation:
  unknown: "The citation {citation} leads to nothing that is one of the sources now. Cite a source, or cut the claim."
  dangling: "The citation {citation} leads nowhere: the draft has no entry for it. Add the source, or remove the mark."
  unread: "{citation} could not be read, so nothing was checked against it: {cause}"

check_figure:
  missing: "“{figure}” is not in the cited source ({source}). Correct it, or cite a source that gives it."
  uncited: "“{figure}” has no citation. Cite a source that gives it, or cut it."
  heading: "“{figure}” is in none of the draft's sources. Correct it, or cut it."
  others: "The same goes for {count} more: {figures}"
  miscalculated: "“{figure}” does not follow from {operands}: it comes to {result}."

check_quote:
  missing: "“{quotation}” is not in the cited source ({source}). Use its exact words, or paraphrase without quotation marks."
  translated: "“{quotation}” is not in the cited source ({source}), which is in another language. Quote the original, or paraphrase without quotation marks."
  uncited: "“{quotation}” has no citation, and is in none of the draft's sources. Cite where it comes from, or cut it."

check_copy:
  one: "This repeats a source ({source}) word for word. Put it in quotation marks, or reword it."
  several: "From here, {sentences} sentences repeat a source ({source}) word for word. Put them in quotation marks, or reword them."

slash:
  opening: "{person} asked me to look into this:"
  not_invited: I can't post here, so I haven't started. Type `/invite @Copydesk` in this channel and try again, or use `/fanout` in a direct message with me.
  no_access: I can't post here, so I haven't started. In a private channel, type `/invite @Copydesk` and try again. I can't join other people's direct messages, but `/fanout` works in one with me.
  archived: This channel is archived, so I haven't started. Use `/fanout` in another channel, or in a direct message with me.
  cannot_post: Slack won't let me post here ({error}), so I haven't started. Try another channel, or ask whoever runs Copydesk.

aside:
  noted: I have your notes, and will turn to them as soon as this step is finished.

cannot:
  in_part: "One part of that is beyond me. {why}"
  reminder: I can't set reminders or use a calendar. Slack can remind you. Type `/remind` in a channel, or choose *Remind me* in a message's menu.
  export: I can't publish or send anything from here. Publishing works in Slack, once destinations are set up. I can attach a draft as a file for you to pass on. In its thread, say *send it as Word*, *HTML* or *Markdown*.
  social: I can't do that, and I post to no social network. I can write a social post for you to publish. Ask for one in a draft's thread.
  blurb: I can't do that, and I send no email. I can write a blurb for you to send. Ask for one in a draft's thread.
  research: I can't do that. I can look things up in the sources that I have. Type `/fanout` and your question in a channel.
  write: I can't do that, as I work only with text. I can write a piece or edit yours. Mention me in a new message with a topic or a draft.

watch:
  started: "I'll keep reading this piece's sources, and speak up only if one no longer backs it. Sources: {sources}. Days between checks: {days}. To end that, say *stop watching*."
  not_all: "Sources that I can't read again, such as attachments: {count}."
  sign_first: I watch only a piece that has been signed off. Ask me again once it is.
  nothing: This piece cites no web page or library file that I have read, so there is nothing to watch. If it is your own draft, say *check this* first.
  no_timers: I can watch a piece only in Slack. Here, run `copydesk check` on it as often as you like.
  stopped: I have stopped watching this piece.
  not_watching: I am not watching this piece.
  title: A source no longer backs v{version}
  was: "The source said:"
  now: "It now says:"
  silent: It now says nothing on this.
  gone: I could not read that source in the last two checks.
  offer: Shall I prepare the correction as a new version?
  no_offer: No correction is on offer now.
  by: The watch, for {author}
  note: "The sources of these sentences have changed or gone. Correct each from what the sources now say, or cut it: {claims}"

home:
  watched: Watched
  watching: watched
  waiting: Waiting for your sign-off
  stalled: Stopped or failed
  open: Your open pieces
  signed: Recently signed off
  new: Not researched yet
  researched: Research ready for you to read
  drafted: Draft v{version}, not signed off
  approved: v{version}, signed off
  retry: Retry is in the thread
  link: Open the thread
  more: …and {count:,} more.
  empty: Nothing is open, and nothing waits for your sign-off. To start a piece, send me a topic in the Messages tab, or type `/invite @Copydesk` in a channel and mention me there with one.
  unavailable: I couldn't check your channels and pieces just now, so I'm showing none. Open this tab again in a moment. If this stays, ask whoever runs Copydesk to look at its log.

wordpress:
  live_already: The post is live already, and a time would take it offline until then. Publish without a time to update it now.

export:
  approved: Version {version}, approved by {name} on {date}
  draft: Version {version}, a draft that nobody has approved

models:
  no_key: "GOOGLE_API_KEY is not set, and these roles use Gemini: {roles}. Create a key at aistudio.google.com/apikey, or choose other models as docs/models.md describes."
  try_sandbox: "{problem} To try Copydesk without a key, add --sandbox."
  no_vertex_login: Vertex has no credentials. Set GOOGLE_APPLICATION_CREDENTIALS, or run `gcloud auth application-default login`.

a2a:
  no_token: COPYDESK_A2A_TOKEN is not set. Anyone who reaches {host} could use your models, so set a long random token, or listen on 127.0.0.1.
  cannot_listen: "Copydesk cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
  unauthorized: Send COPYDESK_A2A_TOKEN as a bearer token.
  no_browsers: This server takes no requests from web pages.
  empty: The message has no text.
  unknown_job: "The {role} has no such job. These are its jobs: {known}."
  bad_order: "The request does not fit the job: {problem}"
  skill: 'Send the text {{"job": "{job}", "given": INPUT}}. INPUT fits this JSON Schema: {takes} The answer is JSON that fits this one: {gives}'
  planner: Plans the research for an article. Plain text is taken as the subject.
  researcher: Reports facts from the passages it is given. Plain text is taken as the subject, and answered from the model's memory, unchecked.
  writer: Writes and revises articles from research. Plain text is taken as the subject, and answered from the model's memory, unchecked.
  reviewer: Reviews a draft, and judges claims against passages. Plain text is taken as the draft.

delivery:
  refused: Slack would not accept this message, so I can't show it. Your work is saved, and the reason is in Copydesk's log.
  no_approval: I couldn't show this version, so it can't be approved. Ask me for a change, or to go back to an earlier version.
  stale_form: This form no longer works. Copy your notes, and reply with them in the thread.

serve:
  passing_disk: REDIS_URL is not set. On {host} the disk does not last, so the embedded store would lose every thread. Add a Redis with persistence, and set REDIS_URL.
  otlp_protocol: Copydesk exports traces only over HTTP. Set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf, and use the collector's HTTP port, usually 4318.
  cannot_listen: Cannot listen on {host}:{port} ({cause}). Set {setting} to a free port, and HOST to an address of this machine.

trial:
  ready: "Copydesk is at {address}\nCtrl-C ends it, and erases its threads."
  cannot_listen: Cannot listen on port {port} ({cause}). Choose another --port, or leave it out.

forget:
  not_a_thread: That is neither a link to a Slack message nor a thread's key. In Slack, choose Copy link on any message of the thread, or give the key from the log, as in T012AB3CD-C045EF6GH-1700000000.000100.
  erased: "Erased for {thread}:"
  conversation: the conversation and its state
  texts: research, sources, drafts and the sign-off record
  waiting: requests that were waiting or running
  receipts: the record of what was received and posted
  home: its entry in App Home
  style: the house rules, guides and samples that were kept in it
  spending: its count of tokens and searches
  edits: edits to its messages that were still to be made
  still_in_slack: Its messages and files in Slack, and your backups, are unchanged.
  nothing: Nothing is stored for that thread. Check that REDIS_URL or COPYDESK_DATA_DIR is the bot's own.
  interrupted: Redis did not finish ({cause}). Run the command again.

doctor:
  destinations: Destinations
  no_destinations: None.
  destination: "{name}: {found}"
  settings: Settings
  slack: Slack
  socket: Socket Mode
  redis: Redis
  model: Model
  search: Search
  library: Library
  formats: Formats
  remote: Remote roles
  all_well: No problems.
  problems: "Problems: {count}."
  too_slow: There was no answer in {seconds:g} s. Check its address, and that this machine may reach it.
  unexpected: "The check failed with {cause}. Check its settings."
  valid: All are valid.
  slack_ok: The token works for {url}, and has every scope.
  scopes: The bot token lacks {scopes}. Add them under OAuth & Permissions, then reinstall the app.
  group_scopes: Group direct messages are off, since the bot token lacks {scopes}. Add them under OAuth & Permissions and message.mpim under Event Subscriptions, then reinstall the app.
  socket_ok: SLACK_APP_TOKEN works.
  socket_off: Off, so Slack must reach POST /slack/events. Only a real event can test the signing secret.
  redis_ok: It answers and takes writes.
  embedded_ok: The embedded store runs in {folder}.
  read_only: Redis refuses writes ({cause}). Point REDIS_URL at the primary, and check its free memory and disk and the user's permissions.
  old: Redis {version} is too old. Use Redis 6.2 or later, or Valkey.
  evicts: "maxmemory-policy is {policy}, so a full Redis would drop threads. Set it to noeviction, with `CONFIG SET maxmemory-policy noeviction` or in the provider's console."
  no_persistence: Redis keeps nothing on disk, so a restart would lose every thread. Set `appendonly yes`, or choose a plan with persistence.
  snapshots_only: Redis keeps only snapshots, so a crash would lose the requests since the last one. Set `appendonly yes`.
  write_failing: Redis cannot write to its disk. Its log gives the cause.
  persistence_unknown: This Redis does not say whether it keeps data on disk. Check that in the provider's console.
  policy_unknown: This Redis does not name its eviction policy. Check in the provider's console that it is noeviction.
  model_ok: "{model} answers, for: {roles}."
  model_key: "The key for {model} was not accepted ({cause}). Correct {key}."
  model_refused: "{model} was refused ({cause}). Check the name in COPYDESK_MODEL or the role's own setting, and that the key may use it."
  model_malformed: "{model} answered, but not in the form that was asked for. Choose a model and a server with structured output (JSON schemas)."
  model_busy: "{model} is busy or out of reach ({cause}). Check the quota, the network and {address}."
  search_off: Off. No topic leaves for a search provider.
  search_ok: "{name} answers."
  search_failed: "{name} failed ({cause}). {fix}"
  tavily: Check the network, and TAVILY_API_URL if it is set.
  searxng: Check SEARXNG_URL, and that SearXNG is running.
  library_off: None.
  library_ok: "Files read: {count:,} of {total:,}."
  library_kinds: "These kinds of file are never read: {kinds}."
  library_unchecked: "Files not checked in time: {count:,}. Raise --timeout to check them all."
  formats_ok: "{names}."
  no_remote: None.
  remote_ok: "{address} answers, and does not refuse the token."
  remote_token: "{address} refused the token. Give COPYDESK_A2A_TOKEN the same value on both sides or, for an outside agent, correct COPYDESK_A2A_OUTSIDE_TOKENS."
  remote_failed: "{address} does not answer as an A2A agent ({cause}). Start it, or correct COPYDESK_A2A_URL and COPYDESK_A2A_ROLES."
