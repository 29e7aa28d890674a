# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "0f0685bee6974e31"
name: strategy
tick_rate: 10

client:
  side: {type: Side, default: north}
  referee: {type: bool, default: false}

enums:
  Side: [north, south]
  Kind: [worker, spearman, archer, knight, scout, spy]
  Status: [stunned, poisoned, inspired]
  Resource: [food, wood, gold]

types:
  Position: {type: vec2, range: [-128, 128], precision: 0.05, default: [0, 0], predict: linear, tolerance: 0.1}
  Tile: {type: vec2, range: [-128, 128], precision: 1, default: [0, 0]}

structs:
  March:
    fields:
      to: {type: vec2, range: [-128, 128], precision: 1, default: [0, 0], save: true}
  Attack:
    fields:
      target: {type: ref, of: Piece, default: null, save: true}
  Gather:
    fields:
      resource: {type: Resource, default: food, save: true}
      at: {type: vec2, range: [-128, 128], precision: 1, default: [0, 0], save: true}

classes:
  Piece:
    doc: Whatever stands on the map for a side.
    role: simulated
    baseline: acked
    position: position
    priority: 1
    relevance: {always: client.referee, never: cloaked, within: 40, when: net.line_of_sight, linger: 1s}
    fields:
      position: {type: vec2, range: [-128, 128], precision: 0.05, default: [0, 0], predict: linear, code: auto, tolerance: 0.1, smooth: true, save: false}
      side: {type: Side, default: north, when: initial_only, save: false}
      hit_points: {type: int, range: [0, 2000], default: 100, predict: delta, code: auto, notify: true, save: false}
      cloaked: {type: bool, default: false, replicate: false, save: false}
  Unit:
    extends: Piece
    role: simulated
    baseline: acked
    position: position
    facing: heading
    sight: 12
    priority: "order != nil ? 2 : 1"
    fields:
      kind: {type: Kind, default: worker, when: initial_only, save: false}
      heading: {type: angle, bits: 5, default: 0, predict: delta, code: auto, smooth: true, save: false}
      status: {type: flags, of: Status, default: [], save: false}
      order: {type: oneof, of: [March, Attack, Gather], default: null, when: "side == client.side || client.referee", save: false}
  Scout:
    extends: Unit
    role: simulated
    baseline: acked
    position: position
    facing: heading
    sight: 28
  Building:
    extends: Piece
    role: simulated
    baseline: acked
    position: position
    sight: 18
    rate: 2
    priority: 1
    fields:
      queue: {type: array, of: {type: Kind, default: worker}, max: 8, default: [], when: "side == client.side || client.referee", save: false}
      progress: {type: int, range: [0, 100], default: 0, predict: delta, code: auto, when: "side == client.side || client.referee", save: false}
  Commander:
    doc: "A player's treasury, and where its commands arrive."
    role: autonomous
    baseline: acked
    rate: 2
    priority: 1
    relevance: {always: client.referee, owner_only: true}
    fields:
      stock: {type: map, key: {type: Resource, default: food}, of: {type: int, range: [0, 99999], default: 0}, max: 3, default: {}, notify: true, save: false}
      population: {type: int, range: [0, 200], default: 0, predict: delta, code: auto, save: false}
    calls:
      Command:
        to: server
        reliable: true
        validate: "len(units) > 0 && order != nil"
        limit: 20
        args:
          units: {type: array, of: {type: ref, of: Unit, default: null}, max: 64, default: []}
          order: {type: oneof, of: [March, Attack, Gather], default: null}
      Alarm:
        to: client
        reliable: true
        args:
          at: {type: vec2, range: [-128, 128], precision: 1, default: [0, 0]}
