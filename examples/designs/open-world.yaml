# A survival game for 100 players on an island 2 km across. Lengths are in metres.
#
# Nobody could be sent the whole island. Relevance cuts it down to a neighbourhood, and priority
# spends a small budget on what is near and in front.
#
# Things to try:
#   - Double Survivor's `within`, and see the cost of a longer draw distance.
#   - Run `airdrop`, where everyone crowds together, and look at the longest waits.
format: 1
name: open-world
tick_rate: 20

client:
  squad: Squad

enums:
  Gait: [idle, walking, sprinting, swimming, driving]
  Species: [deer, boar, wolf]
  Weather: [clear, overcast, rain, storm]

types:
  Position: {type: vec3, range: [[-1024, 1024], [-1024, 1024], [0, 128]], precision: 0.02, predict: linear, tolerance: 0.05}
  Squad: {type: int, range: [0, 24]}
  Percent: {type: int, range: [0, 100], default: 100}
  ItemID: {type: int, range: [0, 1023]}

structs:
  Stack:
    fields:
      item: ItemID
      count: {type: int, range: [1, 64]}
      worn: bool
      durability: {type: Percent, if: worn}   # new items skip it

prioritizers:
  ahead: {kind: view, angle: 110, outer: 250, inner_priority: 1, outside_priority: 0.25, owner_boost: 4}
  nearby: {kind: sphere, inner: 20, outer: 120, inner_priority: 1, outer_priority: 0.1, outside_priority: 0.05}

classes:
  Creature:
    doc: Whatever walks.
    facing: yaw
    fields:
      # Right to 5 cm nearby, and to about a pixel far away. Clients carry it on between updates.
      position: {type: Position, smooth: {snap: 10}, save: true, accuracy: {within: 0.05, per_distance: 0.001}}
      yaw: {type: angle, bits: 8, smooth: true, accuracy: {within: 3, per_distance: 0.06}}
      gait: Gait

  Survivor:
    extends: Creature
    role: autonomous
    priority: 4
    prioritizer: ahead
    relevance: {within: 250, linger: 2s}   # lingering stops someone at the edge from flickering
    fields:
      squad: {type: Squad, when: initial_only}
      health: {type: Percent, save: true, notify: true, when: squad == client.squad || net.distance < 30}
      hunger: {type: Percent, save: true, when: owner_only}
      held: ItemID
    calls:
      Say: {to: server, reliable: true, limit: 2, args: {text: {type: string, max: 140}}}
      Shout: {to: all, reliable: true, when: net.distance < 80, args: {text: {type: string, max: 140}}}

  Animal:
    extends: Creature
    prioritizer: nearby
    rate: 10
    relevance: {within: 120, linger: 2s}
    fields:
      species: {type: Species, when: initial_only}

  Vehicle:
    doc: Big and fast, so it shows from further away.
    facing: heading
    priority: 3
    prioritizer: ahead
    relevance: {within: 400, linger: 2s}
    fields:
      position: {type: Position, smooth: {snap: 30}, save: true}
      heading: {type: angle, bits: 10, smooth: true}
      driver: {type: ref, of: Survivor}
      fuel: {type: Percent, save: true, when: net.distance < 10}

  Backpack:
    doc: Only its owner knows that it exists. A change sends the stacks that changed.
    relevance: {owner_only: true}
    fields:
      stacks: {type: array, max: 40, of: Stack, save: true, notify: true}

  Crate:
    doc: There are thousands, and they cost nothing while they sit still.
    priority: 0.5
    relevance: {within: 60, linger: 5s}
    fields:
      position: {type: Position, precision: 0.1, tolerance: 0.1, when: initial_only, save: true}
      opened: {type: bool, save: true, notify: true}
      loot: {type: array, max: 8, of: Stack, save: true, when: opened}   # no looking inside first

  Sky:
    relevance: {always: true}
    rate: 0.5
    fields:
      hour: {type: float, range: [0, 24], precision: 0.01, save: true}
      weather: {type: Weather, notify: true}

scenarios:
  island:
    doc: A full server, spread out. Ten of the players are on phones, and join late.
    duration: 15s
    area: [2000, 2000]
    walls: [[-300, 200, 100, 500], [200, -600, 500, -200]]
    clients:
      - {name: player, count: 90, view: survivor, set: {squad: =(index - 1) % 20}, budget: 48kbit, link: {latency: 40ms, jitter: 10ms, loss: 1%}}
      - {name: mobile, count: 10, view: newcomer, set: {squad: 20}, join: 5s, budget: 16kbit, link: {latency: 120ms, jitter: 40ms, loss: 5%, burst: 4}}
    objects:
      - name: survivor
        class: Survivor
        count: 90
        owner: player
        set: {squad: =(index - 1) % 20, gait: sprinting}
        move: {kind: wander, speed: 5, turn: 60}
        drive:
          health: "chance(0.005) ? rand(20, 100) : health"
          hunger: max(0, 100 - time / 2)
          held: "chance(0.01) ? rand(0, 1023) : held"
      - {name: newcomer, class: Survivor, count: 10, owner: mobile, spawn: 5s, set: {squad: 20, gait: walking}, move: {kind: wander, speed: 2}}
      - {name: pack, class: Backpack, count: 90, owner: survivor, set: {stacks: [{item: 3, count: 12}, {item: 40, worn: true, durability: 71}]}}
      - name: animal
        class: Animal
        count: 600
        set: {species: "=[Species.deer, Species.boar, Species.wolf][index % 3]", gait: walking}
        move: {kind: wander, speed: 2, turn: 45}
      - {name: truck, class: Vehicle, count: 30, move: {kind: wander, speed: 18, turn: 20}, drive: {fuel: "max(0, 100 - time)"}}
      - name: crate
        class: Crate
        count: 3000
        set: {loot: [{item: "=rand(0, 1023)", count: "=rand(1, 20)"}]}
      - {name: sky, class: Sky, drive: {hour: (9 + time / 60) % 24}}
    events:
      - {at: 2s, every: 5s, from: player, object: survivor, call: Say, args: {text: anyone got a bandage}}
      - {at: 3s, every: 5s, object: survivor, call: Shout, args: {text: over here}}
      - {at: 6s, every: 4s, object: crate, set: {opened: =opened || chance(0.05)}}
      - {at: 8s, object: pack, set: {stacks: [{item: 3, count: 11}, {item: 40, worn: true, durability: 71}]}}
      - {at: 12s, object: sky, set: {weather: storm}}
    expect:
      - converged
      - kbps_down < 12
      - received("player1", "survivor2.hunger") == 0

  airdrop:
    doc: The worst case. All 100 are within sight of each other, and the budget decides who is sent.
    duration: 10s
    area: [150, 150]
    clients:
      - {name: player, count: 100, view: survivor, budget: 32kbit, link: {latency: 40ms, jitter: 10ms, loss: 2%}}
    objects:
      - {name: survivor, class: Survivor, count: 100, owner: player, set: {gait: sprinting}, move: {kind: wander, speed: 6, turn: 120}}
    expect:
      - converged && kbps_down < 34
