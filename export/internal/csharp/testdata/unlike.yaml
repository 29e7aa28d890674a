format: 1
types:
  Word: { type: custom, serializer: unlike }
classes:
  Sign: { fields: { said: Word, unsaid: Word } }
