# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "6b0941684c70d1ac"
name: open-world
tick_rate: 20

client:
  squad: {type: int, range: [0, 24], default: 0}

enums:
  Gait: [idle, walking, sprinting, swimming, driving]
  Species: [deer, boar, wolf]
  Weather: [clear, overcast, rain, storm]

types:
  Position: {type: vec3, range: [[-1024, 1024], [-1024, 1024], [0, 128]], precision: 0.02, default: [0, 0, 0], predict: linear, tolerance: 0.05}
  Squad: {type: int, range: [0, 24], default: 0}
  Percent: {type: int, range: [0, 100], default: 100}
  ItemID: {type: int, range: [0, 1023], default: 0}

structs:
  Stack:
    fields:
      item: {type: int, range: [0, 1023], default: 0, save: true}
      count: {type: int, range: [1, 64], default: 1, save: true}
      worn: {type: bool, default: false, save: true}
      durability: {type: int, range: [0, 100], default: 100, if: worn, save: true}

prioritizers:
  ahead: {kind: view, angle: 110, inner: 0, outer: 250, inner_priority: 1, outer_priority: 1, outside_priority: 0.25, owner_boost: 4}
  nearby: {kind: sphere, inner: 20, outer: 120, inner_priority: 1, outer_priority: 0.1, outside_priority: 0.05, owner_boost: 1}

classes:
  Creature:
    doc: Whatever walks.
    role: simulated
    baseline: acked
    position: position
    facing: yaw
    priority: 1
    fields:
      position: {type: vec3, range: [[-1024, 1024], [-1024, 1024], [0, 128]], precision: 0.02, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.05, smooth: {snap: 10}, save: true}
      yaw: {type: angle, bits: 8, default: 0, predict: delta, code: auto, smooth: true, save: false}
      gait: {type: Gait, default: idle, save: false}
  Survivor:
    extends: Creature
    role: autonomous
    baseline: acked
    position: position
    facing: yaw
    priority: 4
    prioritizer: ahead
    relevance: {within: 250, linger: 2s}
    fields:
      squad: {type: int, range: [0, 24], default: 0, predict: delta, code: auto, when: initial_only, save: false}
      health: {type: int, range: [0, 100], default: 100, predict: delta, code: auto, when: "squad == client.squad || net.distance < 30", notify: true, save: true}
      hunger: {type: int, range: [0, 100], default: 100, predict: delta, code: auto, when: owner_only, save: true}
      held: {type: int, range: [0, 1023], default: 0, predict: delta, code: auto, save: false}
    calls:
      Say:
        to: server
        reliable: true
        limit: 2
        args:
          text: {type: string, max: 140, default: ""}
      Shout:
        to: all
        reliable: true
        when: "net.distance < 80"
        args:
          text: {type: string, max: 140, default: ""}
  Animal:
    extends: Creature
    role: simulated
    baseline: acked
    position: position
    facing: yaw
    rate: 10
    priority: 1
    prioritizer: nearby
    relevance: {within: 120, linger: 2s}
    fields:
      species: {type: Species, default: deer, when: initial_only, save: false}
  Vehicle:
    doc: "Big and fast, so it shows from further away."
    role: simulated
    baseline: acked
    position: position
    facing: heading
    priority: 3
    prioritizer: ahead
    relevance: {within: 400, linger: 2s}
    fields:
      position: {type: vec3, range: [[-1024, 1024], [-1024, 1024], [0, 128]], precision: 0.02, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.05, smooth: {snap: 30}, save: true}
      heading: {type: angle, bits: 10, default: 0, predict: delta, code: auto, smooth: true, save: false}
      driver: {type: ref, of: Survivor, default: null, save: false}
      fuel: {type: int, range: [0, 100], default: 100, predict: delta, code: auto, when: "net.distance < 10", save: true}
  Backpack:
    doc: Only its owner knows that it exists. A change sends the stacks that changed.
    role: simulated
    baseline: acked
    priority: 1
    relevance: {owner_only: true}
    fields:
      stacks: {type: array, of: {type: Stack}, max: 40, default: [], notify: true, save: true}
  Crate:
    doc: "There are thousands, and they cost nothing while they sit still."
    role: simulated
    baseline: acked
    position: position
    priority: 0.5
    relevance: {within: 60, linger: 5s}
    fields:
      position: {type: vec3, range: [[-1024, 1024], [-1024, 1024], [0, 128]], precision: 0.1, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.1, when: initial_only, save: true}
      opened: {type: bool, default: false, notify: true, save: true}
      loot: {type: array, of: {type: Stack}, max: 8, default: [], when: opened, save: true}
  Sky:
    role: simulated
    baseline: acked
    rate: 0.5
    priority: 1
    relevance: {always: true}
    fields:
      hour: {type: float, range: [0, 24], precision: 0.01, default: 0, predict: delta, code: auto, save: true}
      weather: {type: Weather, default: clear, notify: true, save: false}
