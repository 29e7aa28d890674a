format: 1
types:
  Stepped: { type: custom, serializer: stepped, config: { step: 0.125 }, like: { type: float, bits: 64 } }
  Label: { type: custom, serializer: label, like: { type: string, max: 12 }, default: none }
structs:
  Tag: { fields: { shown: bool, label: { type: Label, if: shown }, size: { type: Stepped, default: 2 } } }
classes:
  Sign:
    fields:
      height: { type: Stepped, notify: true }
      twice: { type: float, derive: height * 2 }
      label: Label
      count: int
      tags: { type: array, of: Tag, max: 3 }
      turn: angle
      width: Stepped
    calls:
      Read: { to: all, reliable: true, args: { tag: Tag } }
      Write: { to: server, reliable: true, args: { tag: Tag, height: Stepped } }
