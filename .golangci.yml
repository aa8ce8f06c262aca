version: "2"

linters:
  default: standard
  enable:
    - asciicheck
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - rowserrcheck
    - sqlclosecheck
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    depguard:
      rules:
        foundations:
          files: ["${config-path}/estimate/**", "${config-path}/match/**", "${config-path}/history/**", "!$test"]
          deny:
            - pkg: github.com/headway/headway
              desc: estimate, match and history import nothing of Headway's
        library:
          files: ["!${config-path}/cmd/**", "!${config-path}/plugin/**", "!$test"]
          deny:
            - pkg: github.com/headway/headway/cmd
              desc: imports point from the commands to the library
            - pkg: os
              desc: the library reads no file or environment
            - pkg: net
              desc: the library uses no network
        quick-to-start:
          files:
            - "!${config-path}/cmd/headway-board/**"
            - "!${config-path}/cmd/internal/hosttest/**"
            - "!$test"
          deny:
            - pkg: net/http
              desc: only headway-board may link it, since headway starts on every hook
            - pkg: database/sql
              desc: only headway-board has a database
            - pkg: modernc.org/sqlite
              desc: only headway-board has a database
        lean:
          files: ["!${config-path}/cmd/internal/fit/**", "!${config-path}/cmd/headway-board/**", "!$test"]
          deny:
            - pkg: gonum.org/v1/gonum
              desc: its matrices are set up at every start, so neither the mod nor headway links it
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
    gocognit:
      min-complexity: 25
    govet:
      enable: [nilness, unusedwrite]
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test: { begin: false }
      benchmark: { begin: false }
      tb: { name: false }

  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
