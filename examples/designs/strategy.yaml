# A real-time strategy game with fog of war. Lengths are in tiles.
#
# A class with `sight` lets its owner see from each of its objects, so a player's view is the
# union of its army's. What lies in the fog is never sent, and no map hack can reveal it.
#
# Things to try:
#   - Watch as north, and see enemies appear as the scouts pass.
#   - Ask why south lacks an infiltrator that is right beside its units.
format: 1
name: strategy
tick_rate: 10

client:
  side: Side
  referee: bool

enums:
  Side: [north, south]
  Kind: [worker, spearman, archer, knight, scout, spy]
  Status: [stunned, poisoned, inspired]
  Resource: [food, wood, gold]

types:
  Position: {type: vec2, range: [-128, 128], precision: 0.05, predict: linear, tolerance: 0.1}
  Tile: {type: vec2, range: [-128, 128], precision: 1}

structs:
  March:
    fields:
      to: Tile
  Attack:
    fields:
      target: {type: ref, of: Piece}
  Gather:
    fields:
      resource: Resource
      at: Tile

classes:
  Piece:
    doc: Whatever stands on the map for a side.
    relevance:
      always: client.referee
      never: cloaked            # its owner still gets it: that step comes first
      within: 40                # further than anything sees, so each viewer's own `sight` decides
      when: net.line_of_sight   # cliffs
      linger: 1s
    fields:
      position: {type: Position, smooth: true}
      side: {type: Side, when: initial_only}
      hit_points: {type: int, range: [0, 2000], default: 100, notify: true}
      cloaked: {type: bool, replicate: false}

  Unit:
    extends: Piece
    facing: heading
    sight: 12
    priority: "order != nil ? 2 : 1"
    fields:
      kind: {type: Kind, when: initial_only}
      heading: {type: angle, bits: 5, smooth: true}
      status: {type: flags, of: Status}
      # An enemy sees where a unit is, but not where it is going.
      order: {type: oneof, of: [March, Attack, Gather], when: side == client.side || client.referee}

  Scout:
    extends: Unit
    sight: 28

  Building:
    extends: Piece
    sight: 18
    rate: 2
    fields:
      queue: {type: array, max: 8, of: Kind, when: side == client.side || client.referee}
      progress: {type: int, range: [0, 100], when: side == client.side || client.referee}

  Commander:
    doc: A player's treasury, and where its commands arrive.
    role: autonomous
    relevance: {always: client.referee, owner_only: true}
    rate: 2
    fields:
      stock: {type: map, key: Resource, of: {type: int, range: [0, 99999]}, max: 3, notify: true}
      population: {type: int, range: [0, 200]}
    calls:
      Command:
        to: server
        reliable: true
        limit: 20
        validate: len(units) > 0 && order != nil
        args:
          units: {type: array, max: 64, of: {type: ref, of: Unit}}
          order: {type: oneof, of: [March, Attack, Gather]}
      Alarm: {to: client, reliable: true, args: {at: Tile}}

scenarios:
  skirmish:
    doc: Two armies, and a referee who sees everything.
    duration: 45s
    area: [220, 220]
    walls: [[-110, 0, -30, 0], [30, 0, 110, 0], [0, -25, 0, 25]]
    clients:
      - {name: north, set: {side: north}, budget: 32kbit, link: {latency: 45ms, jitter: 10ms, loss: 1%}}
      - {name: south, set: {side: south}, budget: 32kbit, link: {latency: 130ms, jitter: 30ms, loss: 4%, burst: 3}}
      - {name: referee, set: {referee: true}, budget: 128kbit, join: 10s, link: {latency: 60ms}}
    objects:
      - name: north_unit
        class: Unit
        count: 80
        owner: north
        set: {side: north, kind: spearman, position: "=vec2(rand(-80, 80), rand(10, 90))", order: {March: {to: [0, -60]}}}
        move: {kind: wander, speed: 2, turn: 40}
        drive: &fighting
          hit_points: "chance(0.01) ? rand(1, 100) : hit_points"
      - name: south_unit
        class: Unit
        count: 80
        owner: south
        set: {side: south, kind: archer, position: "=vec2(rand(-80, 80), rand(-90, -10))", order: {Gather: {resource: wood, at: [40, -70]}}}
        move: {kind: wander, speed: 2, turn: 40}
        drive: *fighting
      - name: north_scout
        class: Scout
        owner: north
        set: {side: north, kind: scout, position: [15, 40]}
        move: {kind: patrol, speed: 6, points: [[15, 40], [15, -40], [-60, -60], [-15, -30], [-15, 40]]}
      - name: south_scout
        class: Scout
        owner: south
        set: {side: south, kind: scout, position: [-20, -40]}
        move: {kind: patrol, speed: 6, points: [[-20, -40], [-20, 40], [60, 60], [20, 30], [20, -40]]}
      - name: infiltrator
        class: Unit
        count: 3
        owner: north
        set: {side: north, kind: spy, cloaked: true, position: "=vec2(rand(-40, 40), rand(-70, -30))"}
        move: {kind: wander, speed: 1.5}
      - name: north_keep
        class: Building
        owner: north
        set: {side: north, position: [0, 95], hit_points: 2000, queue: [knight, knight, worker]}
        drive: {progress: tick % 100}
      - name: south_keep
        class: Building
        owner: south
        set: {side: south, position: [0, -95], hit_points: 2000, queue: [archer]}
        drive: {progress: tick % 100}
      - {name: north_commander, class: Commander, owner: north, set: {stock: {food: 200, wood: 200, gold: 100}, population: 84}}
      - {name: south_commander, class: Commander, owner: south, set: {stock: {food: 200, wood: 200, gold: 100}, population: 81}}
    events:
      - {at: 2s, every: 2s, from: north, object: north_commander, call: Command, args: {units: [north_unit1, north_unit2], order: {March: {to: [10, -20]}}}}
      - {at: 20s, object: north_unit1, set: {order: {Attack: {target: south_scout}}, status: [inspired]}}
      - {at: 20s, object: south_commander, call: Alarm, args: {at: [-20, 40]}}
      - {at: 25s, object: north_commander, set: {stock: {food: 140, wood: 200, gold: 25}}}
      - {at: 30s, object: south_unit7, destroy: true}
      - {at: 40s, object: infiltrator1, set: {cloaked: false}}   # caught
    expect:
      - converged
      - received("south", "north_unit.order") == 0
      - received("south", "infiltrator2") == 0 && received("south", "north_commander") == 0
      - received("referee", "infiltrator2") == 1
