# `goreleaser release --snapshot --clean` builds everything into dist/ and publishes nothing.
version: 2
project_name: whyloop

before:
  hooks:
    - env CGO_ENABLED=0 go build -trimpath -ldflags "-X main.version={{ .Version }}" -o .cache/package/whyloop ./cmd/whyloop
    - .cache/package/whyloop man .cache/package/man
    - sh -c 'gzip -9nf .cache/package/man/*.1'
    - mkdir -p .cache/package/completions
    - sh -c 'for shell in bash zsh fish powershell; do .cache/package/whyloop completion $shell >.cache/package/completions/whyloop.$shell; done'

builds:
  - main: ./cmd/whyloop
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs
      - {src: .cache/package/man/*.1.gz, dst: man, strip_parent: true}
      - {src: .cache/package/completions/*, dst: completions, strip_parent: true}

nfpms:
  - formats: [deb]
    maintainer: The whyloop authors
    description: Reads a Java stack dump and says what loops, why, and where to fix it
    license: MIT
    section: devel
    suggests: [wl-clipboard | xclip | xsel]
    contents:
      - {src: .cache/package/man/*.1.gz, dst: /usr/share/man/man1/}
      - {src: .cache/package/completions/whyloop.bash, dst: /usr/share/bash-completion/completions/whyloop}
      - {src: .cache/package/completions/whyloop.zsh, dst: /usr/share/zsh/vendor-completions/_whyloop}
      - {src: .cache/package/completions/whyloop.fish, dst: /usr/share/fish/vendor_completions.d/whyloop.fish}
      - {src: LICENSE, dst: /usr/share/doc/whyloop/copyright}

checksum:
  name_template: checksums.txt
