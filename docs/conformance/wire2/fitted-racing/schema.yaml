# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "a810d5500d685ef9"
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
      car: {type: ref, default: null, save: true}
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

fitted:
  Car.position: "xP8Vzv/Hk8qu7O7u7u7u7qomFqZq5tFd3VHR2GX+L3D+P550mMWuruquqobqMJWZmZlZNZGuzgxV92OkUYzHcNSt3SkhMjqyGcPUKWV3VzWxrohKhgwzd3d3d3dVNbEwVUH/GO2UgVq1dm3MrKLG6DB1vXbHrMyEamqM6jAVAAAAAAAAAAAAADClZI7dnZGNjSGmqqqqaibi0SHi0SHmR5RR/iiiUYbKZ7t1dFdGQkNDhqm7u7u7u6pZqKpThqqqqqomHtkYZqqqqqqqaubR2Rxigv8o/3EelGdUp8gQU1VVVVVVFc8qyg53Q1XKDjPRyMgQUz9GFIXOMSYUY1Ui2607m7EzIZo6TFVNrCtM1Zlkt+rq8KqurGjoMBPPxuowFQI="
  Car.heading: "8v/nmV08KiOjmSoaO0zVxKrLVCA="
  Cone.position: "xP8dD4Di/8/ZgnloV9HQUHWZmZlXFe2qiugw9X/B/5+TCfMQURHZkWHq7mpa6q5q3lyqfm6i/I8RKVOpihVZFZFVHabu7mrimdhhThWIiIiIiIiIiIiIiIh3VkJ25//nmm4ioiGqIcPc5VVTXcW6Kkxd/N/xACj+/5xNdoV2VRPpUnV3d1cT646MbA4z/1H+I0AVa1dmaGyIDlOnCNWhmjpE1czMRDw6xPyYegwD5T9CVJN2Z0pmyI5QVdciU4jMjg4RfVQ/yh9FiQIveACEglS3dodmaIpsqA5T55JdqqNDLCxM3d3d3dU8oxE7VPSPsZYIFEzt2h2imRoqsqI6TJ2CdmN3d3d3dzfxTMYuFQAAAACYYFRVVVVVdzXPSqLs8iPGGCIKYYxXzdoVmpoaGzpM3Q9ERERExEw8MxIyO58G5oOiwqBHyKra7swQEdFMHabOILu7mlhXNURlNkOHqQQ="
