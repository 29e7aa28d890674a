format: 1
name: field
tick_rate: 20

classes:
  Pawn:
    priority: 10
    facing: yaw
    relevance: {within: 60}
    fields:
      position: {type: vec3, range: [-200, 200], precision: 0.001}
      yaw: {type: angle, bits: 6}
      ammo: {type: int, range: [0, 40], when: owner_only}
    calls:
      Fire: {to: server, args: {power: {type: int, range: [0, 7]}}}
  Bird:
    fields:
      position: {type: vec2, range: [-200, 200], precision: 1}

scenarios:
  day:
    duration: 6s
    area: [200, 200]
    clients:
      - {name: alice, view: hero, link: {latency: 50ms}}
      - {name: bob, view: scout, link: {latency: 50ms, loss: 10%}}
    objects:
      - {name: hero, class: Pawn, owner: alice, set: {position: [0, 0, 0], ammo: 30}}
      - {name: scout, class: Pawn, owner: bob, set: {position: [30, 0, 0]}}
      - {name: guard, class: Pawn, count: 30, move: {kind: wander, speed: 4}}
      - {name: bird, class: Bird, count: 20, move: {kind: wander, speed: 12}}
    events:
      - {at: 1s, every: 500ms, from: alice, object: hero, call: Fire, args: {power: 3}}
      - {at: 2s, object: scout, set: {position: [95, 0, 0]}}
      - {at: 3s, object: hero, set: {ammo: 99}}
      - {at: 4s, object: scout, set: {position: [30, 0, 0]}}
