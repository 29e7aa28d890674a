# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "aa678c290a268bdf"
name: harbour
tick_rate: 50

client:
  flag: {type: Flag, default: none}

enums:
  Flag: [none, navy, pirate]

types:
  Place: {type: vec2, range: [-100, 100], precision: 0.25, default: [0, 0]}

structs:
  Salvo:
    fields:
      hit: {type: bool, default: false, save: true}
      at: {type: vec2, range: [-100, 100], precision: 0.25, default: [0, 0], if: hit, save: true}

prioritizers:
  near: {kind: sphere, inner: 10, outer: 50, inner_priority: 1, outer_priority: 0.2, outside_priority: 0.1, owner_boost: 1}

classes:
  Ship:
    role: autonomous
    baseline: acked
    position: position
    facing: heading
    priority: 1
    prioritizer: near
    relevance: {within: 60, linger: 1s}
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.25, default: [0, 0], predict: linear, code: auto, smooth: true, save: true}
      heading: {type: angle, bits: 8, default: 0, predict: delta, code: auto, save: false}
      powder: {type: int, range: [0, 9], default: 9, predict: delta, code: auto, when: owner_only, notify: true, save: true}
      orders: {type: string, max: 20, default: "", when: "client.flag == Flag.navy", save: false}
    calls:
      Fire:
        to: server
        reliable: true
        validate: "powder > 0"
        args:
          salvo: {type: Salvo}
      Splash:
        to: all
        reliable: true
        args:
          at: {type: vec2, range: [-100, 100], precision: 0.25, default: [0, 0]}
