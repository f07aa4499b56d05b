# The order of docs/settings.md and .env.example. A bare name takes its default and meaning from
# the settings classes. The others are read by a library, and are described here.
To start:
  - SLACK_BOT_TOKEN
  - SLACK_APP_TOKEN
  - {name: GOOGLE_API_KEY, meaning: "A Gemini key from aistudio.google.com, with billing on. Vertex and openai/ models need none."}
  - COPYDESK_SEARCH
  - TAVILY_API_KEY
Slack:
  - COPYDESK_APPROVERS
  - SLACK_SIGNING_SECRET
  - SLACK_API_URL
Writing:
  - COPYDESK_FORMAT
  - COPYDESK_CHANNEL_FORMATS
  - COPYDESK_FORMATS
  - COPYDESK_FIX_ROUNDS
  - COPYDESK_WRITE_AHEAD
  - COPYDESK_DESTINATIONS
Sources:
  - COPYDESK_LIBRARY
  - COPYDESK_BANNED_SITES
  - COPYDESK_PREFERRED_SITES
  - COPYDESK_RECENT
  - COPYDESK_PRIVATE_NETWORKS
  - SEARXNG_URL
  - TAVILY_API_URL
Models:
  - COPYDESK_MODEL
  - COPYDESK_ROUTER_MODEL
  - COPYDESK_PLANNER_MODEL
  - COPYDESK_RESEARCHER_MODEL
  - COPYDESK_WRITER_MODEL
  - COPYDESK_REVIEWER_MODEL
  - COPYDESK_MODEL_CONTEXT
  - COPYDESK_MODEL_TIMEOUT
  - COPYDESK_MODEL_SLOTS
  - OPENAI_BASE_URL
  - OPENAI_API_KEY
  - COPYDESK_MODEL_MAX_TOKENS
  - COPYDESK_THREAD_BUDGET
  - COPYDESK_DAILY_BUDGET
  - COPYDESK_PERSON_SHARE
Gemini and Vertex:
  - {name: GEMINI_API_KEY, meaning: "Used if GOOGLE_API_KEY is unset."}
  - GOOGLE_GENAI_USE_ENTERPRISE
  - GOOGLE_GENAI_USE_VERTEXAI
  - {name: GOOGLE_CLOUD_PROJECT, meaning: "The Google Cloud project for Vertex."}
  - {name: GOOGLE_CLOUD_LOCATION, meaning: "Where Vertex runs the model: global, us or eu."}
  - {name: GOOGLE_APPLICATION_CREDENTIALS, meaning: "A file for Vertex, in place of application default credentials."}
  - GOOGLE_GEMINI_BASE_URL
  - GOOGLE_VERTEX_BASE_URL
Roles on other machines:
  - COPYDESK_A2A_URL
  - COPYDESK_A2A_TOKEN
  - COPYDESK_A2A_ROLES
  - COPYDESK_A2A_OUTSIDE_TOKENS
  - {name: FORWARDED_ALLOW_IPS, default: "127.0.0.1,::1", meaning: "The proxies whose X-Forwarded-Proto `copydesk a2a` believes."}
Storage:
  - REDIS_URL
  - COPYDESK_REDIS_VERIFY
  - COPYDESK_REDIS_CA_FILE
  - COPYDESK_DATA_DIR
  - COPYDESK_RETENTION_DAYS
Processes:
  - HOST
  - PORT
  - COPYDESK_ONLY
  - COPYDESK_LEASE_SECONDS
Monitoring:
  - COPYDESK_METRICS_PORT
  - COPYDESK_LOG_TEXT
  - {name: OTEL_EXPORTER_OTLP_ENDPOINT, meaning: "A collector to send traces to. OpenTelemetry's other standard settings apply too."}
  - {name: OTEL_EXPORTER_OTLP_PROTOCOL, default: http/protobuf, meaning: "No other protocol is accepted."}
  - {name: OTEL_TRACES_EXPORTER, meaning: "Set none to send no traces, even with a collector."}
  - {name: OTEL_SERVICE_NAME, default: copydesk, meaning: "The service's name in traces."}
  - {name: ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS, default: "false", meaning: "Set true to let ADK put prompts and answers in traces."}
