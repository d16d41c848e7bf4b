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
