format: 1
name: harbour
tick_rate: 50
client: {flag: Flag}
enums:
  Flag: [none, navy, pirate]
types:
  Place: {type: vec2, range: [-100, 100], precision: 0.25}
structs:
  Salvo:
    fields:
      hit: bool
      at: {type: Place, if: hit}
prioritizers:
  near: {kind: sphere, inner: 10, outer: 50}
classes:
  Ship:
    role: autonomous
    facing: heading
    prioritizer: near
    relevance: {within: 60, linger: 1s}
    fields:
      position: {type: Place, predict: linear, smooth: true, save: true}
      heading: {type: angle, bits: 8}
      powder: {type: int, range: [0, 9], default: 9, when: owner_only, notify: true, save: true}
      orders: {type: string, max: 20, when: client.flag == Flag.navy}
    calls:
      Fire: {to: server, reliable: true, validate: powder > 0, args: {salvo: Salvo}}
      Splash: {to: all, reliable: true, args: {at: Place}}
scenarios:
  calm:
    duration: 1s
    area: [40, 40]
    clients:
      - {name: captain, count: 2, view: ship, budget: 64kbit, link: {latency: 40ms, loss: 10%}}
    objects:
      - {name: ship, class: Ship, count: 2, owner: captain, move: {kind: wander, speed: 3}}
    events:
      - {at: 0.2s, every: 200ms, until: 0.7s, from: captain, object: ship, call: Fire, args: {salvo: {hit: false}}}
    expect:
      - converged && dropped_calls == 0
      - received("captain", "Ship.orders") == 0
