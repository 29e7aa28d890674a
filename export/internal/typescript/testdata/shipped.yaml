# The version before patched.yaml.
format: 1
version: 1
oldest_version: 1
enums:
  Weapon: [rifle, grenade, knife]
structs:
  Stats: { fields: { health: int, armor: { type: int, default: 5 }, alive: { type: bool, derive: health > 0 } } }
  Boom: { fields: { size: int } }
classes:
  Pawn:
    role: autonomous
    fields:
      position: { type: vec2, range: [-10, 10], precision: 0.1, notify: true }
      weapon: { type: Weapon, default: knife, notify: true }
      carried: { type: flags, of: Weapon }
      ammo: { type: map, key: Weapon, of: int, max: 3 }
      stats: Stats
      last: { type: oneof, of: [Boom] }
      kind: class
      target: { type: ref, notify: true }
      gold: { type: int, default: 7, when: owner_only }
      dropped: { type: int, default: 3 }
      far: { type: bool, derive: position.x > dropped }
      title: { type: custom, serializer: label, like: { type: string, max: 64 } }
      height:
        {
          type: custom,
          serializer: stepped,
          config: { step: 0.5 },
          like: { type: float, range: [-99, 99], precision: 0.5 },
        }
    calls:
      Say: { to: server, reliable: true, args: { text: { type: string, max: 20 }, with: Weapon } }
      Sign:
        {
          to: server,
          reliable: true,
          args: { name: { type: custom, serializer: label, like: { type: string, max: 64 } } },
        }
      Wave: { to: server, reliable: true }
      Hurt: { to: all, reliable: true, args: { by: ref, with: Weapon } }
