version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
