packages:
  - packages/*
  - apps/*
  - examples
  - test-support
  - tests

ignoredBuiltDependencies:
  - esbuild

overrides:
  # Later versions need Node 22.
  knip>strip-json-comments: 5.0.3
  # The tests point the SDK at Windlass, so they do not need its 400 MB binary.
  "@openai/codex-sdk>@openai/codex": "-"
