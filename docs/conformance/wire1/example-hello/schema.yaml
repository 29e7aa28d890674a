# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "cd060b7d227d64a1"
name: hello
tick_rate: 30

classes:
  Visitor:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      greeting: {type: string, max: 64, default: "", notify: true, save: false}
      seconds: {type: int, range: [0, 86400], default: 0, predict: delta, code: auto, save: false, doc: Since it joined.}
    calls:
      Greet:
        to: server
        reliable: true
        limit: 5
        args:
          text: {type: string, max: 64, default: ""}
