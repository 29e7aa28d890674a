# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "402418e83d92d8d8"
name: racing
tick_rate: 60

enums:
  Tyre: [soft, medium, hard, wet]
  Lamp: [brake, reverse, headlights, boost]
  Flag: [grid, green, yellow, chequered]

types:
  Position: {type: vec3, range: [[-512, 512], [-512, 512], [0, 32]], precision: 0.005, default: [0, 0, 0], predict: linear, tolerance: 0.02}
  Pedal: {type: float, range: [0, 1], precision: 0.02, default: 0}
  Steering: {type: float, range: [-1, 1], precision: 0.01, default: 0}
  LapTime: {type: float, range: [0, 600], precision: 0.001, default: 0, doc: Seconds.}

structs:
  Controls:
    fields:
      steering: {type: float, range: [-1, 1], precision: 0.01, default: 0, save: true}
      throttle: {type: float, range: [0, 1], precision: 0.02, default: 0, save: true}
      brake: {type: float, range: [0, 1], precision: 0.02, default: 0, save: true}
      handbrake: {type: bool, default: false, save: true}
  Standing:
    fields:
      car: {type: ref, of: Car, default: null, save: true}
      laps: {type: int, range: [0, 99], default: 0, save: true}
      best: {type: float, range: [0, 600], precision: 0.001, default: 0, if: "laps > 0", save: true}

prioritizers:
  rivals: {kind: sphere, inner: 30, outer: 300, inner_priority: 1, outer_priority: 0.1, outside_priority: 0.05, owner_boost: 3}

classes:
  Car:
    role: autonomous
    baseline: acked
    position: position
    facing: heading
    rate: "net.distance < 80 ? 60 : 15"
    priority: 5
    prioritizer: rivals
    fields:
      position: {type: vec3, range: [[-512, 512], [-512, 512], [0, 32]], precision: 0.005, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.02, smooth: {snap: 20}, save: false}
      heading: {type: angle, bits: 12, default: 0, predict: linear, code: auto, smooth: true, save: false}
      lean: {type: quat, bits: 9, default: [0, 0, 0, 1], predict: delta, code: auto, when: "net.distance < 80", smooth: true, save: false, doc: "The body's roll on its springs."}
      steering: {type: float, range: [-1, 1], precision: 0.01, default: 0, predict: delta, code: auto, when: "!net.owner && net.distance < 80", save: false}
      rpm: {type: float, range: [0, 12000], precision: 100, default: 0, predict: delta, code: auto, when: "!net.owner && net.distance < 80", save: false}
      lamps: {type: flags, of: Lamp, default: [], save: false}
      tyres: {type: Tyre, default: soft, notify: true, save: false}
      livery: {type: int, range: [0, 255], default: 0, predict: delta, code: auto, when: initial_only, save: false}
      fuel: {type: float, range: [0, 110], precision: 0.1, default: 110, predict: delta, code: auto, when: "net.owner || net.demo", save: false}
    calls:
      Drive:
        to: server
        reliable: false
        args:
          controls: {type: Controls}
      Pit:
        to: server
        reliable: true
        limit: 1
        args:
          fit: {type: Tyre, default: soft}
      Scrape:
        to: all
        reliable: false
        when: "net.distance < 80"
        args:
          where: {type: vec3, range: [[-512, 512], [-512, 512], [0, 32]], precision: 0.005, default: [0, 0, 0], predict: linear, tolerance: 0.02}
          force: {type: float, range: [0, 1], precision: 0.02, default: 0}
      LapDone:
        to: client
        reliable: true
        args:
          seconds: {type: float, range: [0, 600], precision: 0.001, default: 0}
  Cone:
    doc: "Scenery, until a car hits it. Then it is torn off, and each client's own physics takes over."
    role: simulated
    baseline: acked
    position: position
    priority: 0.2
    relevance: {within: 120, linger: 3s}
    fields:
      position: {type: vec3, range: [[-512, 512], [-512, 512], [0, 32]], precision: 0.1, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.1, save: false}
      impulse: {type: vec3, range: [-50, 50], precision: 0.5, default: [0, 0, 0], predict: delta, code: auto, when: net.tear_off, save: false}
  Race:
    role: simulated
    baseline: acked
    rate: 4
    priority: 1
    relevance: {always: true}
    fields:
      flag: {type: Flag, default: grid, notify: true, save: false}
      standings: {type: array, of: {type: Standing}, max: 12, default: [], notify: true, save: false}
