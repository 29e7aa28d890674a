# Every client gets a visitor of its own, and sees everyone's.
format: 1
name: hello
tick_rate: 30

classes:
  Visitor:
    role: autonomous
    fields:
      greeting: {type: string, max: 64, notify: true}
      seconds: {type: int, range: [0, 86400], doc: Since it joined.}
    calls:
      Greet: {to: server, reliable: true, limit: 5, args: {text: {type: string, max: 64}}}
