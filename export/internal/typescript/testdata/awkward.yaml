# Names and docs that would collide, or break out of a comment or a string, if they were copied as they are.
format: 1
name: "\nthrow 1; //"
doc: "# sourceMappingURL=x\u2028throw 2 </script><!--"
enums:
  Map:
    {
      doc: "*/ throw 3; /*",
      values:
        [{ name: '"; throw 4; "', doc: "@ts-expect-error" }, "\\", "</script>", "${x}", "a\u2028b", "🙂", __proto__],
    }
  default: [x]
structs:
  Vec2: { fields: { __proto__: int, constructor: Map, toString: bool, 名前: { type: bytes, default: Ilw8L8Op } } }
  string:
    {
      fields:
        { new: bool, rt: { type: int, if: new }, Math: float, dt: { type: float, derive: "sqrt(abs(Math)) + rt" } },
    }
  Object: { fields: { id: int, className: default } }
classes:
  Entity:
    fields:
      __proto__: { type: Vec2, notify: true }
      fields: { type: oneof, of: [string, Object] }
      byObject: { type: map, key: ref, of: ref, max: 4 }
      byClass: { type: map, key: class, of: bool }
      byBytes: { type: map, key: { type: bytes, max: 2 }, of: { type: flags, of: Map }, max: 4 }
      secret: { type: int, replicate: false, default: 987654321 }
      class: { type: bool, derive: "string in fields" }
    calls:
      new: { to: server, reliable: true, args: { valueOf: Vec2, delete: string } }
      constructor: { to: all, args: { __proto__: Map } }
  EntityFields: { extends: Entity }
  Client: { fields: { other: { type: ref, of: Client } } }
  connect: {}
  Uint8Array: {}
  ReadonlyMap: {}
