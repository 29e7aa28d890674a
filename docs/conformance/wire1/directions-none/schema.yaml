# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "76e981d9fe1f01b1"
tick_rate: 30

classes:
  Lanes:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      a1: {type: angle, bits: 1, default: 0, predict: none, code: auto, save: false}
      a2: {type: angle, bits: 2, default: 0, predict: none, code: auto, save: false}
      n2: {type: normal, bits: 2, default: [0, 0, 1], predict: none, code: auto, save: false}
      q2: {type: quat, bits: 2, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a3: {type: angle, bits: 3, default: 0, predict: none, code: auto, save: false}
      n3: {type: normal, bits: 3, default: [0, 0, 1], predict: none, code: auto, save: false}
      q3: {type: quat, bits: 3, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a4: {type: angle, bits: 4, default: 0, predict: none, code: auto, save: false}
      n4: {type: normal, bits: 4, default: [0, 0, 1], predict: none, code: auto, save: false}
      q4: {type: quat, bits: 4, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a5: {type: angle, bits: 5, default: 0, predict: none, code: auto, save: false}
      n5: {type: normal, bits: 5, default: [0, 0, 1], predict: none, code: auto, save: false}
      q5: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a6: {type: angle, bits: 6, default: 0, predict: none, code: auto, save: false}
      n6: {type: normal, bits: 6, default: [0, 0, 1], predict: none, code: auto, save: false}
      q6: {type: quat, bits: 6, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a7: {type: angle, bits: 7, default: 0, predict: none, code: auto, save: false}
      n7: {type: normal, bits: 7, default: [0, 0, 1], predict: none, code: auto, save: false}
      q7: {type: quat, bits: 7, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a8: {type: angle, bits: 8, default: 0, predict: none, code: auto, save: false}
      n8: {type: normal, bits: 8, default: [0, 0, 1], predict: none, code: auto, save: false}
      q8: {type: quat, bits: 8, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a9: {type: angle, bits: 9, default: 0, predict: none, code: auto, save: false}
      n9: {type: normal, bits: 9, default: [0, 0, 1], predict: none, code: auto, save: false}
      q9: {type: quat, bits: 9, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a10: {type: angle, bits: 10, default: 0, predict: none, code: auto, save: false}
      n10: {type: normal, bits: 10, default: [0, 0, 1], predict: none, code: auto, save: false}
      q10: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a11: {type: angle, bits: 11, default: 0, predict: none, code: auto, save: false}
      n11: {type: normal, bits: 11, default: [0, 0, 1], predict: none, code: auto, save: false}
      q11: {type: quat, bits: 11, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a12: {type: angle, bits: 12, default: 0, predict: none, code: auto, save: false}
      n12: {type: normal, bits: 12, default: [0, 0, 1], predict: none, code: auto, save: false}
      q12: {type: quat, bits: 12, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a13: {type: angle, bits: 13, default: 0, predict: none, code: auto, save: false}
      n13: {type: normal, bits: 13, default: [0, 0, 1], predict: none, code: auto, save: false}
      q13: {type: quat, bits: 13, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a14: {type: angle, bits: 14, default: 0, predict: none, code: auto, save: false}
      n14: {type: normal, bits: 14, default: [0, 0, 1], predict: none, code: auto, save: false}
      q14: {type: quat, bits: 14, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a15: {type: angle, bits: 15, default: 0, predict: none, code: auto, save: false}
      n15: {type: normal, bits: 15, default: [0, 0, 1], predict: none, code: auto, save: false}
      q15: {type: quat, bits: 15, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a16: {type: angle, bits: 16, default: 0, predict: none, code: auto, save: false}
      n16: {type: normal, bits: 16, default: [0, 0, 1], predict: none, code: auto, save: false}
      q16: {type: quat, bits: 16, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a17: {type: angle, bits: 17, default: 0, predict: none, code: auto, save: false}
      n17: {type: normal, bits: 17, default: [0, 0, 1], predict: none, code: auto, save: false}
      q17: {type: quat, bits: 17, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a18: {type: angle, bits: 18, default: 0, predict: none, code: auto, save: false}
      n18: {type: normal, bits: 18, default: [0, 0, 1], predict: none, code: auto, save: false}
      q18: {type: quat, bits: 18, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a19: {type: angle, bits: 19, default: 0, predict: none, code: auto, save: false}
      n19: {type: normal, bits: 19, default: [0, 0, 1], predict: none, code: auto, save: false}
      q19: {type: quat, bits: 19, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a20: {type: angle, bits: 20, default: 0, predict: none, code: auto, save: false}
      n20: {type: normal, bits: 20, default: [0, 0, 1], predict: none, code: auto, save: false}
      q20: {type: quat, bits: 20, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a21: {type: angle, bits: 21, default: 0, predict: none, code: auto, save: false}
      n21: {type: normal, bits: 21, default: [0, 0, 1], predict: none, code: auto, save: false}
      q21: {type: quat, bits: 21, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a22: {type: angle, bits: 22, default: 0, predict: none, code: auto, save: false}
      n22: {type: normal, bits: 22, default: [0, 0, 1], predict: none, code: auto, save: false}
      q22: {type: quat, bits: 22, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a23: {type: angle, bits: 23, default: 0, predict: none, code: auto, save: false}
      n23: {type: normal, bits: 23, default: [0, 0, 1], predict: none, code: auto, save: false}
      q23: {type: quat, bits: 23, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a24: {type: angle, bits: 24, default: 0, predict: none, code: auto, save: false}
      n24: {type: normal, bits: 24, default: [0, 0, 1], predict: none, code: auto, save: false}
      q24: {type: quat, bits: 24, default: [0, 0, 0, 1], predict: none, code: auto, save: false}
      a25: {type: angle, bits: 25, default: 0, predict: none, code: auto, save: false}
      a26: {type: angle, bits: 26, default: 0, predict: none, code: auto, save: false}
      a27: {type: angle, bits: 27, default: 0, predict: none, code: auto, save: false}
      a28: {type: angle, bits: 28, default: 0, predict: none, code: auto, save: false}
      a29: {type: angle, bits: 29, default: 0, predict: none, code: auto, save: false}
      a30: {type: angle, bits: 30, default: 0, predict: none, code: auto, save: false}
      a31: {type: angle, bits: 31, default: 0, predict: none, code: auto, save: false}
      a32: {type: angle, bits: 32, default: 0, predict: none, code: auto, save: false}
      look: {type: rotator, bits: 12, default: [0, 0, 0], predict: none, code: auto, save: false}
