web: copydesk serve
