# Names and docs that would collide, or break out of a comment or a string, if they were copied as they are.
format: 1
name: "\nclass X { //"
doc: "</summary>\u2028#error \u0085 & <![CDATA["
enums:
  List:
    doc: "*/ </summary>\nthrow null;"
    values: [{ name: '"; throw null; "', doc: "<b>" }, "\\", "{x}", "a\u2028b", "🙂", value__, "1st", red, Red, "𝒜"]
  default: [None, x]
structs:
  Vec2: { fields: { default: { type: int, default: 3 }, vec2: List, equals: bool, 名前: { type: bytes, default: Ilw8L8Op } } }
  object:
    fields:
      new: bool
      list: { type: List, default: red }
      codecs: { type: int, if: new }
      value: { type: string, default: "\"\\ \u2028🙂" }
      twice: { type: int, derive: codecs * 2 }
  Runtime: { fields: { system: int, repwright: default } }
  Action: {}
classes:
  Replica:
    fields:
      id: { type: Vec2, notify: true }
      id_changed: int
      replica: { type: oneof, of: [object, Runtime, Action], default: { object: { new: true } } }
      shown: { type: map, key: ref, of: ref, max: 4, notify: true }
      received: { type: map, key: class, of: bool, default: { Client: true } }
      load: { type: map, key: { type: bytes, max: 2 }, of: { type: flags, of: List }, max: 4, notify: true }
      secret: { type: int, replicate: false, default: 987654321 }
      class: { type: bool, derive: "object in replica" }
      run_speed: { type: array, length: 3, of: { type: float, default: 0.5 } }
      runSpeed: { type: map, key: string, of: int, default: { "": 1 } }
      replica_fields_2: { type: int, range: [0, 18446744073709551615], default: 18446744073709551615 }
    calls:
      new: { to: server, reliable: true, args: { this: Vec2, class: object, Class: int, make_call: bool } }
      updated: { to: all, args: { tick: List } }
      shown_updated: { to: all }
  ReplicaFields: { extends: Replica, fields: { id_changed_2: int, replica_fields: int } }
  Client: { fields: { other: { type: ref, of: Client } } }
  Codecs: {}
  System: {}
  None: {}
