# One struct twice over: as declared, and through the serializer in shot.go. Both take 35 bits, or 68 with a
# separate impact.
format: 1
name: shot

types:
  Position: {type: vec3, range: [-1024, 1023], precision: 1}
  HandShot: {type: custom, serializer: shot, version: 1, like: Shot}

structs:
  Shot:
    fields:
      start: Position
      hit: bool
      impact:
        type: Position
        if: hit && impact != start
        else: "hit ? start : vec3(0, 0, 0)"
      distance: {type: float, derive: "length(impact - start)"}

classes:
  Turret:
    fields:
      position: Position
      last_shot: HandShot
    calls:
      Declared: {to: all, args: {shot: Shot}}
      ByHand: {to: all, args: {shot: HandShot}}

scenarios:
  range:
    duration: 5s
    clients:
      - {name: watcher, link: {latency: 50ms, loss: 5%}}
    objects:
      - {name: turret, class: Turret, count: 3}
    events:
      - {at: 0s, every: 1s, object: turret, set: {last_shot: {start: =position, hit: true, impact: "=vec3(rand(0, 90), 40, 0)"}}}
      - {at: 0s, every: 200ms, object: turret, call: Declared, args: {shot: {start: =position, hit: =tick % 4 == 0, impact: [9, 9, 0]}}}
      - {at: 0s, every: 200ms, object: turret, call: ByHand, args: {shot: {start: =position, hit: =tick % 4 == 0, impact: [9, 9, 0]}}}
    expect:
      - converged && kbps("Turret.ByHand") == kbps("Turret.Declared")
