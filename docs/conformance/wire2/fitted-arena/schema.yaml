# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "214c4bee44dfcdd9"
name: arena
tick_rate: 30

client:
  team: {type: Team, default: red}

enums:
  Team: [red, blue]
  Stance: [standing, crouching, sliding, airborne]
  Powerup: [quad_damage, haste, shield]
  Gun: [rifle, shotgun, railgun, launcher]
  Item: [health, armor, ammo, powerup]

types:
  Position: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01, default: [0, 0, 0], predict: linear, tolerance: 0.03}
  Velocity: {type: vec3, range: [-40, 40], precision: 0.1, default: [0, 0, 0]}
  Percent: {type: int, range: [0, 100], default: 0}

structs:
  Shot:
    doc: "A miss sends neither impact nor victim, and the distance is never sent at all."
    fields:
      start: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01, default: [0, 0, 0], predict: linear, tolerance: 0.03, save: true}
      direction: {type: normal, bits: 10, default: [0, 0, 1], save: true}
      hit: {type: bool, default: false, save: true}
      impact: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01, default: [0, 0, 0], predict: linear, tolerance: 0.03, if: hit, else: start, save: true}
      victim: {type: ref, default: null, if: hit, save: true}
      distance: {type: float, bits: 32, default: 0, derive: "length(impact - start)", save: true}

prioritizers:
  nearby: {kind: sphere, inner: 10, outer: 60, inner_priority: 1, outer_priority: 0.2, outside_priority: 0.1, owner_boost: 4}

classes:
  Fighter:
    doc: A player or a bot.
    role: autonomous
    baseline: acked
    position: position
    facing: yaw
    priority: 3
    prioritizer: nearby
    relevance: {always: "team == client.team", within: 70, when: "net.line_of_sight || net.distance < 8", linger: 500ms}
    fields:
      position: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.03, smooth: {snap: 5}, save: false}
      yaw: {type: angle, bits: 10, default: 0, predict: delta, code: auto, tolerance: 1, smooth: true, save: false}
      stance: {type: Stance, default: standing, save: false}
      team: {type: Team, default: red, when: initial_only, save: false}
      nickname: {type: string, max: 16, default: "", when: initial_only, save: false}
      health: {type: int, range: [0, 100], default: 100, predict: delta, code: auto, when: "net.owner || net.demo || team == client.team", notify: true, save: false}
      armor: {type: int, range: [0, 100], default: 0, predict: delta, code: auto, when: owner_only, save: false}
      powerups: {type: flags, of: Powerup, default: [], notify: true, save: false}
    calls:
      Fire:
        to: server
        reliable: true
        validate: "health > 0"
        limit: 10
        args:
          shot: {type: Shot}
      Tracer:
        to: all
        reliable: false
        when: skip_owner
        args:
          shot: {type: Shot}
      Hurt:
        to: client
        reliable: true
        args:
          amount: {type: int, range: [0, 100], default: 0}
          bearing: {type: angle, bits: 6, default: 0}
  Weapon:
    doc: Goes wherever its fighter is seen.
    role: simulated
    baseline: acked
    priority: 1
    relevance: {follow: owner}
    fields:
      gun: {type: Gun, default: rifle, save: false}
      ammo: {type: int, range: [0, 200], default: 50, predict: delta, code: auto, when: owner_only, save: false}
  Rocket:
    doc: Sent once. Clients fly it themselves.
    role: simulated
    baseline: acked
    position: position
    priority: 5
    relevance: {within: 70}
    fields:
      position: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.01, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.03, when: initial_only, simulate: "position + velocity * dt", save: false}
      velocity: {type: vec3, range: [-40, 40], precision: 0.1, default: [0, 0, 0], predict: delta, code: auto, when: initial_only, save: false}
  Pickup:
    doc: Costs nothing until someone takes it.
    role: simulated
    baseline: acked
    position: position
    priority: 0.5
    relevance: {within: 40, linger: 2s}
    fields:
      position: {type: vec3, range: [[-64, 64], [-64, 64], [0, 16]], precision: 0.25, default: [0, 0, 0], predict: linear, code: auto, tolerance: 0.25, when: initial_only, save: false}
      item: {type: Item, default: health, when: initial_only, save: false}
      available: {type: bool, default: true, notify: true, save: false}
  Match:
    role: simulated
    baseline: acked
    rate: 2
    priority: 1
    relevance: {always: true}
    fields:
      seconds_left: {type: int, range: [0, 600], default: 600, predict: delta, code: auto, save: false}
      red_score: {type: int, range: [0, 250], default: 0, predict: delta, code: auto, notify: true, save: false}
      blue_score: {type: int, range: [0, 250], default: 0, predict: delta, code: auto, notify: true, save: false}

fitted:
  Fighter.position: "RP4X/H88WTETEVVR0dBQYeoyM68mVh2mrv+fq7qHiKiIaKjIUpe7mVezsFKXkY9Z5B0FM0JX2XaHiIiIZojqMHUq2d3dXcWrmjrEM7E7m0MsTF0f9YABofwx1jEudW2XaKiIaGboMHUqyaRDzES0MUREtDFERDwTO0TkY0pR/hj8GIYyYDcRFRGVzBSm5p3q8iyxS1V3dHdDh6mqiXaFqer/Z6HuKaoqopkhzNzVNLPUZQI="
  Fighter.health: "8n/HDGOOt2NXZneXeRPPyA4TncD+vzqqNENERFNkh0k="
  Fighter: "jRGN2u+BBQTCQBTGgSQK40RTZYEoWyZFZGRDZkR1VmeIgAPBUCTRVAxNCQwQCGMmZggiEMZMiMEEwjiGJAjhAJIwKEsUNEMRC6KpIgkakAmI4hBNCCY="
