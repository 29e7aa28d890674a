# The load "room" of examples/bench, untuned and with one client.
format: 1
tick_rate: 30
classes:
  Unit:
    facing: yaw
    fields:
      position: { type: vec3, range: [[-1000, 1000], [-1000, 1000], [0, 40]], precision: 0.01, predict: linear }
      yaw: { type: angle, bits: 16 }
      health: { type: int, range: [0, 100], default: 100 }
scenarios:
  load:
    duration: 20s
    area: [2000, 2000]
    clients:
      - { name: player, view: walker1, link: { latency: 50ms, jitter: 10ms } }
    objects:
      - name: walker
        class: Unit
        count: 200
        move: { kind: wander, speed: 5, turn: 90 }
        drive:
          position: "vec3(position.x, position.y, 20 + 10 * sin(position.x / 100) * cos(position.y / 100))"
          health: "chance(0.01) ? rand(1, 100) : health"
      - { name: idler, class: Unit, count: 800 }
