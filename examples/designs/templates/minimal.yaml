format: 1
name: untitled
tick_rate: 30

classes:
  Thing:
    fields:
      position: {type: vec3, range: [-512, 512], precision: 0.01, smooth: true}
      health: {type: int, range: [0, 100], default: 100}
