version: "2"

run:
  tests: true

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - godox
    - intrange
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]

  settings:
    # A switch on a model.Kind, a model.Predictor or a wire.Block names every value, and `default` does not count. The
    # linter can only be told what to ignore, so the pattern matches all other names, and the Kinds of other packages.
    exhaustive:
      default-signifies-exhaustive: false
      ignore-types: '\.([^KPB]|K[^i]|P[^r]|Pr[^e]|Pre[^d]|B[^l])\w*$|([^l]|[^e]l)\.Kind$'

    nolintlint:
      require-explanation: true
      require-specific: true

    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
        - name: error-naming
        - name: errorf
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else

    # The architecture. Imports point to the left, and a test may stand on any layer but the window:
    #
    #   schema <- engine <- loopback <- preview <- ui <- main.go
    #   schema <- export <------------------------ ui
    #
    # Inside internal:
    #
    #   unit, text <- design <- inspect/trace <- codec <- the rest of inspect
    depguard:
      rules:
        internal: # all but the rigs for clients, which only tests import
          files: ["${base-path}/internal/**", "!${base-path}/internal/test/csharptest/**", "!${base-path}/internal/test/randomgame/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/export, desc: shared code sits below its users}
            - {pkg: github.com/repwright/repwright/loopback, desc: shared code sits below its users}
            - {pkg: github.com/repwright/repwright/preview, desc: shared code sits below its users}
            - {pkg: github.com/repwright/repwright/ui, desc: shared code sits below its users}
            - {pkg: github.com/repwright/repwright/examples, desc: shared code sits below its users}
        internal-below-engine: # all but what loopback and preview share about a run
          files: ["${base-path}/internal/**", "!${base-path}/internal/inspect/stage/**", "!${base-path}/internal/test/randomgame/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/engine, desc: the engine imports this code}
        unit-and-text:
          files: ["${base-path}/internal/unit/**", "${base-path}/internal/text/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/internal/design, desc: unit and text are the lowest layer}
            - {pkg: github.com/repwright/repwright/internal/inspect, desc: unit and text are the lowest layer}
            - {pkg: github.com/repwright/repwright/internal/codec, desc: unit and text are the lowest layer}
            - {pkg: github.com/repwright/repwright/schema, desc: unit and text are the lowest layer}
        design:
          files: ["${base-path}/internal/design/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/internal/inspect, desc: design stands only on unit and text}
            - {pkg: github.com/repwright/repwright/internal/codec, desc: design stands only on unit and text}
            - {pkg: github.com/repwright/repwright/schema, desc: design stands only on unit and text}
        trace:
          files: ["${base-path}/internal/inspect/trace/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/internal/codec, desc: the codecs import trace}
        codec:
          files: ["${base-path}/internal/codec/**", "${base-path}/internal/inspect/trace/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/internal/inspect/capturefile, desc: the rest of inspect stands on the codecs}
            - {pkg: github.com/repwright/repwright/internal/inspect/drive, desc: the rest of inspect stands on the codecs}
            - {pkg: github.com/repwright/repwright/internal/inspect/insight, desc: the rest of inspect stands on the codecs}
            - {pkg: github.com/repwright/repwright/internal/inspect/journal, desc: the rest of inspect stands on the codecs}
            - {pkg: github.com/repwright/repwright/internal/inspect/stage, desc: the rest of inspect stands on the codecs}
            - {pkg: github.com/repwright/repwright/schema, desc: the rest of inspect stands on the codecs}
        states:
          files: ["${base-path}/internal/codec/state/**", "${base-path}/engine/internal/world/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/internal/codec/bitio, desc: states know nothing of bits}
            - {pkg: github.com/repwright/repwright/internal/codec/wire1, desc: states know nothing of bits}
            - {pkg: github.com/repwright/repwright/internal/codec/wire2, desc: states know nothing of bits}
            - {pkg: github.com/repwright/repwright/engine/internal/wire, desc: states know nothing of bits}
        schema:
          files: ["${base-path}/schema/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/engine, desc: schema is the lowest layer}
            - {pkg: github.com/repwright/repwright/export, desc: schema is the lowest layer}
            - {pkg: github.com/repwright/repwright/loopback, desc: schema is the lowest layer}
            - {pkg: github.com/repwright/repwright/preview, desc: schema is the lowest layer}
            - {pkg: github.com/repwright/repwright/ui, desc: schema is the lowest layer}
            - {pkg: github.com/repwright/repwright/examples, desc: schema is the lowest layer}
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/export, desc: a game links the engine alone}
            - {pkg: github.com/repwright/repwright/loopback, desc: a game links the engine alone}
            - {pkg: github.com/repwright/repwright/preview, desc: a game links the engine alone}
            - {pkg: github.com/repwright/repwright/ui, desc: a game links the engine alone}
            - {pkg: github.com/repwright/repwright/examples, desc: a game links the engine alone}
        export:
          files: ["${base-path}/export/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/engine, desc: export reads only the schema}
            - {pkg: github.com/repwright/repwright/loopback, desc: export reads only the schema}
            - {pkg: github.com/repwright/repwright/preview, desc: export reads only the schema}
            - {pkg: github.com/repwright/repwright/ui, desc: export reads only the schema}
            - {pkg: github.com/repwright/repwright/examples, desc: export reads only the schema}
        loopback:
          files: ["${base-path}/loopback/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/export, desc: loopback only runs scenarios}
            - {pkg: github.com/repwright/repwright/preview, desc: loopback only runs scenarios}
            - {pkg: github.com/repwright/repwright/ui, desc: loopback only runs scenarios}
            - {pkg: github.com/repwright/repwright/examples, desc: loopback only runs scenarios}
        preview:
          files: ["${base-path}/preview/**", "!$test"]
          deny:
            - {pkg: github.com/repwright/repwright/export, desc: preview only computes answers}
            - {pkg: github.com/repwright/repwright/ui, desc: preview only computes answers}
        command-line:
          files: ["${base-path}/ui/cli/**"]
          deny:
            - {pkg: fyne.io, desc: the commands build without the window}
            - {pkg: github.com/repwright/repwright/ui$, desc: the commands build without the window}
        fyne:
          files: ["$all", "!${base-path}/ui/**", "!${base-path}/examples/arena/client/**"]
          deny:
            - {pkg: fyne.io, desc: only windows import Fyne}
        yaml:
          files: ["$all", "!${base-path}/internal/text/yamldoc/**"]
          deny:
            - {pkg: gopkg.in/yaml.v3, desc: YAML is read through internal/text/yamldoc}
            - {pkg: go.yaml.in/yaml, desc: YAML is read through internal/text/yamldoc}
