# A world with one planted problem of each kind:
#   a missing field     nobody owns the walkers, so no client gets their `shield`
#   a starved object    on the mobile link, the beacon never outranks the walkers
#   a dropped call      the pilot's Order at 4 s fails its `validate`
#   a burst of bytes    every sign changes its text at 6 s
format: 1
name: planted
tick_rate: 30

types:
  Place: {type: vec3, range: [[-1000, 1000], [-1000, 1000], [0, 40]], precision: 0.01, predict: linear}

classes:
  Unit:
    facing: yaw
    priority: 10
    relevance: {within: 150}
    fields:
      position: Place
      yaw: {type: angle, bits: 16}
      health: {type: int, range: [0, 100], default: 100}
      shield: {type: int, range: [0, 100], when: owner_only}
    calls:
      Order: {to: server, reliable: true, validate: speed <= 5, args: {speed: {type: int, range: [0, 20]}}}
      Reply: {to: client, reliable: true, args: {accepted: bool}}
  Beacon:
    priority: 0.1
    fields:
      position: Place
  Sign:
    fields:
      text: {type: string, max: 200}

scenarios:
  load:
    duration: 8s
    area: [400, 400]
    clients:
      - {name: player, count: 3, view: walker, link: {latency: 50ms, jitter: 10ms}}
      - {name: mobile, view: ship, budget: 12kbit, link: {latency: 80ms, loss: 3%}}
      - {name: pilot, view: ship, link: {latency: 50ms, loss: 5%}}
    objects:
      - name: walker
        class: Unit
        count: 80
        move: {kind: wander, speed: 5, turn: 90}
        drive:
          position: "vec3(position.x, position.y, 20 + 10 * sin(position.x / 100) * cos(position.y / 100))"
          health: "chance(0.01) ? rand(1, 100) : health"
          shield: "chance(0.02) ? rand(1, 100) : shield"
      - {name: idler, class: Unit, count: 40}
      - {name: ship, class: Unit, owner: pilot, set: {position: [0, 0, 20]}}
      - {name: beacon, class: Beacon, move: {kind: wander, speed: 8}}
      - {name: sign, class: Sign, count: 30}
    events:
      - {at: 500ms, every: 700ms, from: pilot, object: ship, call: Order, args: {speed: 3}}
      - {at: 600ms, every: 700ms, object: ship, call: Reply, args: {accepted: true}}
      - {at: 4s, from: pilot, object: ship, call: Order, args: {speed: 17}}
      - {at: 6s, object: sign, set: {text: "The north gate is closed until the end of the round. Take the bridge by the old mill, and keep to the left."}}
