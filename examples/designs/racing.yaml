# A circuit race for 12 cars. Lengths are in metres.
#
# Everyone sees every car, so relevance saves nothing here. What pays is that cars move smoothly:
# linear prediction leaves only a few bits of surprise in each position.
#
# Things to try:
#   - Set Position's `predict` to delta, and then to none.
#   - Set Car's `baseline` to sent: fewer bits, but see what a loss now does to staleness.
format: 1
name: racing
tick_rate: 60

enums:
  Tyre: [soft, medium, hard, wet]
  Lamp: [brake, reverse, headlights, boost]
  Flag: [grid, green, yellow, chequered]

types:
  Position: {type: vec3, range: [[-512, 512], [-512, 512], [0, 32]], precision: 0.005, predict: linear, tolerance: 0.02}
  Pedal: {type: float, range: [0, 1], precision: 0.02}
  Steering: {type: float, range: [-1, 1], precision: 0.01}
  LapTime: {type: float, range: [0, 600], precision: 0.001, doc: Seconds.}

structs:
  Controls:
    fields:
      steering: Steering
      throttle: Pedal
      brake: Pedal
      handbrake: bool

  Standing:
    fields:
      car: {type: ref, of: Car}
      laps: {type: int, range: [0, 99]}
      best: {type: LapTime, if: laps > 0}   # int logic on what was already read, so the `if` is free

prioritizers:
  rivals: {kind: sphere, inner: 30, outer: 300, inner_priority: 1, outer_priority: 0.1, outside_priority: 0.05, owner_boost: 3}

classes:
  Car:
    role: autonomous
    facing: heading
    baseline: acked
    priority: 5
    prioritizer: rivals
    rate: "net.distance < 80 ? 60 : 15"   # a far car is a dot on the map
    fields:
      position: {type: Position, smooth: {snap: 20}}
      heading: {type: angle, bits: 12, predict: linear, smooth: true}
      lean: {type: quat, bits: 9, smooth: true, when: net.distance < 80, doc: The body's roll on its springs.}
      # Others need these for wheels and engine sound. The driver has them first hand.
      steering: {type: Steering, when: "!net.owner && net.distance < 80"}
      rpm: {type: float, range: [0, 12000], precision: 100, when: "!net.owner && net.distance < 80"}
      lamps: {type: flags, of: Lamp}
      tyres: {type: Tyre, notify: true}
      livery: {type: int, range: [0, 255], when: initial_only}
      # Strategy is the team's secret.
      fuel: {type: float, range: [0, 110], precision: 0.1, default: 110, when: net.owner || net.demo}
    calls:
      # Unreliable: by the time a lost one was sent again, a newer one would have arrived.
      Drive: {to: server, args: {controls: Controls}}
      Pit: {to: server, reliable: true, limit: 1, args: {fit: Tyre}}
      Scrape: {to: all, when: net.distance < 80, args: {where: Position, force: Pedal}}
      LapDone: {to: client, reliable: true, args: {seconds: LapTime}}

  Cone:
    doc: Scenery, until a car hits it. Then it is torn off, and each client's own physics takes over.
    priority: 0.2
    relevance: {within: 120, linger: 3s}
    fields:
      position: {type: Position, precision: 0.1, tolerance: 0.1}
      impulse: {type: vec3, range: [-50, 50], precision: 0.5, when: net.tear_off}

  Race:
    relevance: {always: true}
    rate: 4
    fields:
      flag: {type: Flag, notify: true}
      standings: {type: array, max: 12, of: Standing, notify: true}

scenarios:
  grand_prix:
    doc: Eight drivers at home, four overseas, and a broadcast.
    duration: 30s
    area: [520, 520]
    walls: [[-120, -120, 120, -120], [120, -120, 120, 120], [120, 120, -120, 120], [-120, 120, -120, -120]]
    clients:
      - {name: driver, count: 8, view: car, budget: 96kbit, link: {latency: 20ms, jitter: 3ms, loss: 0.5%}}
      - {name: overseas, count: 4, view: guest, budget: 48kbit, link: {latency: 110ms, jitter: 15ms, loss: 3%, burst: 2}}
      - {name: broadcast, demo: true, view: car1}
    objects:
      - name: car
        class: Car
        count: 8
        owner: driver
        set: {livery: =index, lamps: [headlights]}
        move: {kind: orbit, center: [0, 0, 0], radius: 200, speed: 55}
        drive: &driving
          lean: "quat(0.03 * sin(time * 2 + index), 0, 0, 1)"
          steering: 0.2 + 0.1 * sin(time * 2 + index)
          rpm: 7000 + (time * 1500 + index * 400) % 4000
          fuel: max(0, fuel - 0.05 * dt)
      - name: guest
        class: Car
        count: 4
        owner: overseas
        set: {livery: =index + 8, tyres: medium}
        move: {kind: orbit, center: [0, 0, 0], radius: 206, speed: 62}
        drive: *driving
      - {name: cone, class: Cone, count: 60, set: {position: "=vec3(190 * cos(index * 0.1047), 190 * sin(index * 0.1047), 0)"}}
      - {name: race, class: Race, set: {standings: [{car: car1}, {car: car2}, {car: guest1}]}}
    events:
      - {at: 1s, object: race, set: {flag: green}}
      - {at: 1s, every: 33ms, from: driver, object: car, call: Drive, args: {controls: {steering: =steering, throttle: 1}}}
      - {at: 1s, every: 33ms, from: overseas, object: guest, call: Drive, args: {controls: {steering: =steering, throttle: 1}}}
      - {at: 6s, every: 7s, object: car2, call: Scrape, args: {where: =position, force: 0.6}}
      - {at: 9s, object: cone12, set: {impulse: [14, 3, 6]}}
      - {at: 9s, object: cone12, tear_off: true}
      - {at: 12s, from: driver3, object: car3, call: Pit, args: {fit: wet}}
      - {at: 14s, object: car3, set: {tyres: wet, lamps: [headlights, brake]}}
      - {at: 23s, object: car, call: LapDone, args: {seconds: "=rand(22, 24)"}}
      - {at: 23s, object: race, set: {standings: [{car: guest1, laps: 1, best: 20.877}, {car: car1, laps: 1, best: 22.848}, {car: car2}]}}
    expect:
      - converged
      - kbps_down < 24
      - received("driver1", "car2.fuel") == 0
