# Paths are relative to the data folder, which docs/measurements.md describes.
- name: interview
  request: write this up for our blog
  attach: [briefs/interview.md]

- name: pep
  request: explain this to Python developers, 900 words, with the costs
  attach: [briefs/pep-0703.rst]

- name: builds
  request: "how to speed up Rust builds: 1,200 words for our engineers, in the voice of the attached post"
  attach: [briefs/voice-sample.md]
  library: briefs/compile-times

- name: maintainers
  request: what does a maintainer owe to contributors? 700 words
  web: guides/en

- name: conduct
  request: 行動規範をどう運用するか。管理者向けに1500字で
  library: guides/ja
