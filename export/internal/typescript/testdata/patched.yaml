# The version after shipped.yaml. It renames, adds, removes and retypes.
format: 1
version: 2
oldest_version: 1
tick_rate: 20
enums:
  Weapon: [mine, { name: frag, was: grenade }, rifle]
structs:
  Stats: { fields: { extra: int, hp: { type: int, was: health } } }
  Blast: { was: Boom, fields: { size: float } }
  Fresh: {}
classes:
  Weather:
    fields: { wind: { type: float, smooth: true }, cloud: { type: float, simulate: "cloud + wind * dt" } }
    calls: { Thunder: { to: all, reliable: true } }
  Medic: { extends: Hero, fields: { kits: int } }
  Hero:
    was: Pawn
    role: autonomous
    fields:
      stats: Stats
      at: { type: vec3, was: position, range: [-20, 20], precision: 0.01, notify: true }
      weapon: { type: Weapon, notify: true }
      carried: { type: flags, of: Weapon }
      ammo: { type: map, key: Weapon, of: float, max: 3 }
      last: { type: oneof, of: [Fresh, Blast] }
      kind: class
      target: ref
      gold: { type: int, default: 9, when: owner_only }
      title: { type: custom, serializer: label, like: { type: string, max: 64 } }
      height:
        {
          type: custom,
          serializer: stepped,
          config: { step: 0.25 },
          like: { type: float, range: [-99, 99], precision: 0.25 },
        }
    calls:
      Ouch: { was: Hurt, to: all, args: { with: Weapon, by: ref, amount: int } }
      Chat: { was: Say, to: server, reliable: true, args: { text: { type: string, max: 5 }, with: Weapon, loud: bool } }
      Sign:
        to: server
        reliable: true
        args:
          name: { type: custom, serializer: label, like: { type: string, max: 64 } }
          size:
            {
              type: custom,
              serializer: stepped,
              config: { step: 0.25 },
              like: { type: float, range: [-99, 99], precision: 0.25 },
            }
