# Names and docs that would collide, or break out of a comment or a string, if they were copied as they are.
format: 1
name: "` + boom() + `"
client: {type: {type: flags, of: mode, doc: "one\nfunc init() { panic(1) }"}}
enums:
  Schema: {doc: "*/ \r\n//go:build ignore", values: [{name: "a-b", doc: "+build ignore"}, a_b, aB, "1v1", "\"", "null", "<<", "%d"]}
  mode: [x, "yes"]
structs:
  string: {doc: "\u2028\ufeff%s", fields: {func: Schema, Func: bool, _: bool, 名前: {type: bytes, doc: "+build ignore"}}}
classes:
  mode: {}
  BindMode:
    fields:
      run_speed: {type: Schema, default: "null"}
      runSpeed: {type: map, key: bytes, of: {type: oneof, of: [string]}}
    calls:
      go: {to: server, args: {object: bool, call: bool, range: string, engine: vec2, Engine: vec2, _: bool, bool: bool}}
