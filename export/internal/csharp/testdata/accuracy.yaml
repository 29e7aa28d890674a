# Every type that can have an accuracy.
format: 1
classes:
  Drone:
    fields:
      place: { type: vec3, range: [-40, 40], precision: 0.001, accuracy: { within: 0.05 }, smooth: true, notify: true }
      far: { type: vec2, precision: 0.01, accuracy: { within: 0.5 }, when: skip_owner }
      single: { type: float, accuracy: { within: 0.25 } }
      half: { type: vec2, bits: 16, accuracy: { within: 2 } }
      yaw: { type: angle, bits: 16, accuracy: { within: 1 } }
      tilt: { type: rotator, bits: 12, accuracy: { within: 2 } }
      up: { type: normal, bits: 14, accuracy: { within: 2 } }
      turn: { type: quat, bits: 14, accuracy: { within: 3 } }
      high: { type: bool, derive: place.z > 0 }
      friend: { type: ref, notify: true }
