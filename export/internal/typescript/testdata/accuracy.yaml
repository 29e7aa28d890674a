# Every kind that can have `accuracy`, each smoothed.
format: 1
classes:
  Flyer:
    role: autonomous
    fields:
      position:
        {
          type: vec3,
          range: [-300, 300],
          precision: 0.01,
          smooth: true,
          notify: true,
          accuracy: { within: 0.02, per_distance: 0.001 },
        }
      free: { type: vec2, precision: 0.001, smooth: { snap: 50 }, accuracy: { within: 0.01, per_distance: 0.01 } }
      heat: { type: float, smooth: true, when: skip_owner, accuracy: { within: 0.5 } }
      wide: { type: vec2, bits: 64, smooth: true, accuracy: { within: 0.01, per_distance: 0.001 } }
      yaw: { type: angle, smooth: true, accuracy: { within: 1, per_distance: 0.05 } }
      aim: { type: rotator, smooth: true, accuracy: { within: 1, per_distance: 0.05 } }
      up: { type: normal, bits: 12, smooth: true, accuracy: { within: 1, per_distance: 0.05 } }
      turn: { type: quat, bits: 12, smooth: true, accuracy: { within: 1, per_distance: 0.05 } }
      east: { type: bool, derive: position.x > 0, notify: true }
  Drone:
    extends: Flyer
    baseline: sent
    fields:
      leader: ref
