# Ints at the ends of 64 bits, in a design whose every class has `baseline: sent`.
format: 1
classes:
  Account:
    baseline: sent
    fields:
      signed: int
