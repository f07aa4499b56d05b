export:
  approved: Version {version}, approved by {name} on {date}
  draft: Version {version}, a draft that nobody has approved
