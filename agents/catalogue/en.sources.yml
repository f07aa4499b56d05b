# Each completes "I couldn't read NAME: …".
unreadable:
  login_wall: it is behind a login, or the site turns away automated readers. Save it as a PDF and attach that.
  scan: it is a scan with no text. Attach a version with selectable text.
  encrypted: it is locked with a password. Attach a copy without one.
  too_large: it is too large (25 MB a file, also once unpacked, and 5 MB a web page). Attach only the part that matters.
  gone: it is no longer there. Check the address, or attach a copy.
  robots: the site's robots.txt asks automated readers to stay out. Attach a copy if you may use it.
  private_address: its address is not on the public internet. Attach a copy, or ask whoever runs Copydesk to allow that network.
  timeout: it took too long. Try again, or attach only the part that matters.
  unreachable: the server didn't answer properly. Check the address and try again, or attach a copy.
  refused: the site refused the request. Check the address, or attach a copy.
  not_web: it doesn't lead to a web address. Give a link that starts with https://, or attach the file.
  unsupported: I don't read that kind of file. Attach it as PDF, Word (.docx), HTML, Markdown, text or CSV.
  damaged: it is damaged, or not the kind of file that its name says. Save it again and attach the new copy.
  not_text: it doesn't hold text. Save it as UTF-8 text and attach that.
  empty: I found no text in it. Attach a version with the text, or paste it.
  no_access: I'm not allowed to open it. Ask whoever runs Copydesk to give me access.
  outside: it links to a place outside its folder. Put the file itself in the folder.
  not_in_slack: it is not stored in Slack, or Slack won't share it with me. Upload a copy here.
  slack_login: Slack asked me to log in for it. Ask whoever runs Copydesk to add the files:read scope and reinstall the app.
