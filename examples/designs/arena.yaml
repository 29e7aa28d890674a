# An arena shooter: two teams on a small map. Lengths are in metres.
#
# Things to try:
#   - Coarsen Position to a precision of 0.05, and compare the costs with the error.
#   - Watch as carol, whose budget is too small, and see who waits in her queue.
#   - Pause, pick an enemy behind a wall, and ask why a client lacks it.
format: 1
name: arena
tick_rate: 30

client:
  team: Team

enums:
  Team: [red, blue]
  Stance: [standing, crouching, sliding, airborne]
  Powerup: [quad_damage, haste, shield]
  Gun: [rifle, shotgun, railgun, launcher]
  Item: [health, armor, ammo, powerup]

types:
  # The map is flat, so height needs fewer bits. `predict: linear` is for clients on wire 1.
  Position: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01, predict: linear, tolerance: 0.03}
  Velocity: {type: vec3, range: [-40, 40], precision: 0.1}
  Percent: {type: int, range: [0, 100]}

structs:
  Shot:
    doc: A miss sends neither impact nor victim, and the distance is never sent at all.
    fields:
      start: Position
      direction: {type: normal, bits: 10}
      hit: bool
      impact: {type: Position, if: hit, else: start}
      victim: {type: ref, of: Fighter, if: hit}
      distance: {type: float, derive: length(impact - start)}

prioritizers:
  nearby: {kind: sphere, inner: 10, outer: 60, inner_priority: 1, outer_priority: 0.2, outside_priority: 0.1, owner_boost: 4}

classes:
  Fighter:
    doc: A player or a bot.
    role: autonomous
    facing: yaw
    priority: 3
    prioritizer: nearby
    # Team mates always show. An enemy behind a wall is not sent, so no cheat can draw it.
    relevance:
      always: team == client.team
      within: 70
      when: net.line_of_sight || net.distance < 8   # or close enough to hear
      linger: 500ms
    fields:
      position: {type: Position, smooth: {snap: 5}}
      yaw: {type: angle, bits: 10, smooth: true, tolerance: 1}
      stance: Stance
      team: {type: Team, when: initial_only}
      nickname: {type: string, max: 16, when: initial_only}
      health: {type: Percent, default: 100, notify: true, when: net.owner || net.demo || team == client.team}
      armor: {type: Percent, when: owner_only}
      powerups: {type: flags, of: Powerup, notify: true}
    calls:
      Fire: {to: server, reliable: true, limit: 10, validate: health > 0, args: {shot: Shot}}
      Tracer: {to: all, when: skip_owner, args: {shot: Shot}}   # the shooter drew its own already
      Hurt: {to: client, reliable: true, args: {amount: Percent, bearing: {type: angle, bits: 6}}}

  Weapon:
    doc: Goes wherever its fighter is seen.
    relevance: {follow: owner}
    fields:
      gun: Gun
      ammo: {type: int, range: [0, 200], default: 50, when: owner_only}

  Rocket:
    doc: Sent once. Clients fly it themselves.
    priority: 5
    relevance: {within: 70}
    fields:
      position: {type: Position, when: initial_only, simulate: position + velocity * dt}
      velocity: {type: Velocity, when: initial_only}

  Pickup:
    doc: Costs nothing until someone takes it.
    priority: 0.5
    relevance: {within: 40, linger: 2s}
    fields:
      position: {type: Position, precision: 0.25, tolerance: 0.25, when: initial_only}
      item: {type: Item, when: initial_only}
      available: {type: bool, default: true, notify: true}

  Match:
    relevance: {always: true}
    rate: 2
    fields:
      seconds_left: {type: int, range: [0, 600], default: 600}
      red_score: {type: int, range: [0, 250], notify: true}
      blue_score: {type: int, range: [0, 250], notify: true}

scenarios:
  deathmatch:
    doc: Four players on very different links, twelve bots, and a recorder.
    seed: 1
    duration: 30s
    area: [100, 100]
    walls:
      - [-10, -10, 10, -10]
      - [-10, 10, 10, 10]
      - [-30, -25, -30, 25]
      - [30, -25, 30, 25]
      - [-15, 35, 15, 35]
      - [-15, -35, 15, -35]
    clients:
      - {name: alice, view: hero1, set: {team: red}, budget: 64kbit, link: {latency: 15ms, jitter: 2ms, loss: 1%}}
      - {name: bob, view: hero2, set: {team: blue}, budget: 64kbit, link: {latency: 60ms, jitter: 20ms, loss: 5%, burst: 3, reorder: 1%}}
      - {name: carol, view: hero3, set: {team: red}, budget: 10kbit, link: {latency: 90ms, jitter: 15ms, loss: 2%}}
      - {name: dave, view: hero4, set: {team: blue}, budget: 64kbit, join: 4s, link: {latency: 35ms, jitter: 5ms}}
      - {name: recorder, demo: true, view: hero}
    objects:
      - name: hero
        class: Fighter
        count: 4
        set:
          team: "=index % 2 == 1 ? Team.red : Team.blue"
          nickname: '=["alice", "bob", "carol", "dave"][index - 1]'
          armor: 50
        move: {kind: wander, speed: 7, turn: 180}
        drive:
          health: "chance(0.02) ? rand(10, 100) : health"
          armor: "chance(0.02) ? rand(0, 100) : armor"
      - name: bot
        class: Fighter
        count: 12
        set:
          team: "=index % 2 == 1 ? Team.red : Team.blue"
          nickname: ="bot" + string(index)
        move: {kind: wander, speed: 6, turn: 120}
        drive:
          health: "chance(0.02) ? rand(1, 100) : health"
          stance: "chance(0.02) ? (stance == Stance.standing ? Stance.crouching : Stance.standing) : stance"
      - name: gun
        class: Weapon
        count: 4
        owner: hero
        drive: {ammo: "chance(0.1) ? (ammo > 0 ? ammo - 1 : 50) : ammo"}
      - name: rocket
        class: Rocket
        count: 4
        set:
          position: "=vec3(rand(-25, 25), rand(-25, 25), 1.5)"
          velocity: "=vec3(rand(-20, 20), rand(-20, 20), 0)"
        drive: {position: position + velocity * dt}
        lifetime: 1.5s
        respawn: 1s
      - name: pickup
        class: Pickup
        count: 16
        set: {item: "=[Item.health, Item.armor, Item.ammo, Item.powerup][index % 4]"}
        drive: {available: "chance(0.004) ? !available : available"}
      - name: match
        class: Match
        drive:
          seconds_left: max(0, 600 - floor(time))
          red_score: "chance(0.01) ? red_score + 1 : red_score"
          blue_score: "chance(0.01) ? blue_score + 1 : blue_score"
    events:
      # Each player takes over a hero. Its gun comes with it.
      - {at: 0s, object: hero1, owner: alice}
      - {at: 0s, object: hero2, owner: bob}
      - {at: 0s, object: hero3, owner: carol}
      - {at: 5s, object: hero4, owner: dave}
      - {at: 1s, every: 400ms, from: alice, object: hero1, call: Fire, args: {shot: {start: =position, direction: [1, 0, 0]}}}
      - {at: 1s, every: 400ms, object: hero1, call: Tracer, args: {shot: {start: =position, direction: [1, 0, 0]}}}
      - at: 2s
        every: 3s
        object: hero2
        call: Tracer
        args: {shot: {start: =position, direction: [0, 1, 0], hit: true, impact: "=position + vec3(0, 9, 0)", victim: hero1}}
      - {at: 2s, every: 3s, object: hero1, call: Hurt, args: {amount: 25, bearing: 270}}
      - {at: 10s, object: hero2, set: {powerups: [quad_damage]}}
      - {at: 20s, object: hero2, set: {powerups: []}}
      # Bob's wireless drops out for a second.
      - {at: 15s, client: bob, link: {loss: 100%}}
      - {at: 16s, client: bob, link: {loss: 5%}}
    expect:
      - converged
      - kbps_down < 16
      - received("bob", "hero1.armor") == 0 && received("bob", "hero1.health") == 0   # no peeking at enemies

  crowded:
    doc: The same rules with 64 fighters, on a bad evening.
    duration: 15s
    area: [100, 100]
    walls: [[-30, -25, -30, 25], [30, -25, 30, 25]]
    clients:
      - {name: player, count: 4, view: hero, budget: 32kbit, link: {latency: 80ms, jitter: 30ms, loss: 10%, burst: 3, duplicate: 1%}}
    objects:
      - {name: hero, class: Fighter, count: 4, owner: player, move: {kind: wander, speed: 7, turn: 180}}
      - {name: bot, class: Fighter, count: 60, set: {team: blue}, move: {kind: wander, speed: 6, turn: 120}}
    expect:
      - converged && kbps_down < 34
