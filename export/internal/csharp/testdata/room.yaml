# The schema of the load "room" in examples/bench.
format: 1
classes:
  Unit:
    fields:
      position: { type: vec3, range: [[-1000, 1000], [-1000, 1000], [0, 40]], precision: 0.01, predict: linear }
      yaw: { type: angle, bits: 16 }
      health: { type: int, range: [0, 100], default: 100 }
