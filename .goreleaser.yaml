# "goreleaser release --snapshot --clean" builds everything into _out/release, and publishes nothing.
# It needs Go, npm and bash.
version: 2
project_name: gimbal
dist: _out/release

before:
  hooks:
    - npm --prefix cmd/vscode ci
    - npm --prefix cmd/vscode run build
    - go run ./cmd/playground -o _out/playground

builds:
  - main: ./cmd/gimbal
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/gimbal-lua/gimbal/cmd/internal/cli.releaseVersion=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: bash .ci/package-extension "{{ .Path }}" {{ .Os }} {{ .Arch }} {{ .RawVersion }} "_out/release/gimbal_{{ .Version }}_{{ .Os }}_{{ .Arch }}.vsix"

archives:
  - id: program
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # The paths are those of a clone, so the manual's links and commands hold.
    files: [README.md, CHANGELOG*, docs, corpus/examples]
  - id: playground
    meta: true
    formats: [zip]
    name_template: "gimbal_{{ .Version }}_playground"
    files:
      - src: _out/playground/*
        strip_parent: true

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: _out/release/*.vsix

changelog:
  disable: true

release:
  draft: true
  extra_files:
    - glob: _out/release/*.vsix
