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
