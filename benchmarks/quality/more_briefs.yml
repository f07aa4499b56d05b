# Briefs that the writer's prompt was not developed on. Paths are relative to the data folder.
- name: funding
  request: how can our company fund the open source we depend on? 800 words for finance managers
  web: guides/en
- name: survey
  request: "turn this into a newsletter item for Rust team leads: what hurts most, and what is being done. 500 words"
  attach: [briefs/compile-times/survey.md]
- name: burnout
  request: メンテナーの燃え尽きを防ぐには。初めてメンテナーになった人向けに1200字で
  library: guides/ja
