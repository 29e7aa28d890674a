format: 1
name: untitled
tick_rate: 30

types:
  Position: {type: vec3, range: [[-256, 256], [-256, 256], [0, 32]], precision: 0.01, predict: linear}

classes:
  Player:
    role: autonomous
    facing: yaw
    relevance: {within: 60, linger: 1s}
    fields:
      position: {type: Position, smooth: true}
      yaw: {type: angle, bits: 10, smooth: true}
      health: {type: int, range: [0, 100], default: 100, notify: true}
      ammo: {type: int, range: [0, 255], default: 30, when: owner_only}
    calls:
      Jump: {to: server, reliable: true, limit: 5}

scenarios:
  playtest:
    duration: 20s
    area: [120, 120]
    clients:
      - {name: player, count: 4, view: hero, budget: 64kbit, link: {latency: 40ms, jitter: 10ms, loss: 2%}}
    objects:
      - name: hero
        class: Player
        count: 4
        owner: player
        move: {kind: wander, speed: 5}
        drive:
          health: "chance(0.02) ? rand(1, 100) : health"
          ammo: "chance(0.05) ? (ammo > 0 ? ammo - 1 : 30) : ammo"
    events:
      - {at: 1s, every: 2s, from: player, object: hero, call: Jump}
    expect:
      - converged
