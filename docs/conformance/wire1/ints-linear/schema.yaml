# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "d91a74d365a13c27"
tick_rate: 30

classes:
  Lanes:
    role: simulated
    baseline: sent
    priority: 1
    fields:
      free: {type: int, default: 0, predict: linear, code: auto, save: false}
      w0: {type: int, range: [0, 0], default: 0, predict: linear, code: auto, save: false}
      w1: {type: int, range: [-1, 0], default: 0, predict: linear, code: auto, save: false}
      w2: {type: int, range: [-2, 1], default: 0, predict: linear, code: auto, save: false}
      w3: {type: int, range: [-4, 3], default: 0, predict: linear, code: auto, save: false}
      w4: {type: int, range: [-8, 7], default: 0, predict: linear, code: auto, save: false}
      w5: {type: int, range: [-16, 15], default: 0, predict: linear, code: auto, save: false}
      w6: {type: int, range: [-32, 31], default: 0, predict: linear, code: auto, save: false}
      w7: {type: int, range: [-64, 63], default: 0, predict: linear, code: auto, save: false}
      w8: {type: int, range: [-128, 127], default: 0, predict: linear, code: auto, save: false}
      w9: {type: int, range: [-256, 255], default: 0, predict: linear, code: auto, save: false}
      w10: {type: int, range: [-512, 511], default: 0, predict: linear, code: auto, save: false}
      w11: {type: int, range: [-1024, 1023], default: 0, predict: linear, code: auto, save: false}
      w12: {type: int, range: [-2048, 2047], default: 0, predict: linear, code: auto, save: false}
      w13: {type: int, range: [-4096, 4095], default: 0, predict: linear, code: auto, save: false}
      w14: {type: int, range: [-8192, 8191], default: 0, predict: linear, code: auto, save: false}
      w15: {type: int, range: [-16384, 16383], default: 0, predict: linear, code: auto, save: false}
      w16: {type: int, range: [-32768, 32767], default: 0, predict: linear, code: auto, save: false}
      w17: {type: int, range: [-65536, 65535], default: 0, predict: linear, code: auto, save: false}
      w18: {type: int, range: [-131072, 131071], default: 0, predict: linear, code: auto, save: false}
      w19: {type: int, range: [-262144, 262143], default: 0, predict: linear, code: auto, save: false}
      w20: {type: int, range: [-524288, 524287], default: 0, predict: linear, code: auto, save: false}
      w21: {type: int, range: [-1048576, 1048575], default: 0, predict: linear, code: auto, save: false}
      w22: {type: int, range: [-2097152, 2097151], default: 0, predict: linear, code: auto, save: false}
      w23: {type: int, range: [-4194304, 4194303], default: 0, predict: linear, code: auto, save: false}
      w24: {type: int, range: [-8388608, 8388607], default: 0, predict: linear, code: auto, save: false}
      w25: {type: int, range: [-16777216, 16777215], default: 0, predict: linear, code: auto, save: false}
      w26: {type: int, range: [-33554432, 33554431], default: 0, predict: linear, code: auto, save: false}
      w27: {type: int, range: [-67108864, 67108863], default: 0, predict: linear, code: auto, save: false}
      w28: {type: int, range: [-134217728, 134217727], default: 0, predict: linear, code: auto, save: false}
      w29: {type: int, range: [-268435456, 268435455], default: 0, predict: linear, code: auto, save: false}
      w30: {type: int, range: [-536870912, 536870911], default: 0, predict: linear, code: auto, save: false}
      w31: {type: int, range: [-1073741824, 1073741823], default: 0, predict: linear, code: auto, save: false}
      w32: {type: int, range: [-2147483648, 2147483647], default: 0, predict: linear, code: auto, save: false}
      w33: {type: int, range: [-4294967296, 4294967295], default: 0, predict: linear, code: auto, save: false}
      w34: {type: int, range: [-8589934592, 8589934591], default: 0, predict: linear, code: auto, save: false}
      w35: {type: int, range: [-17179869184, 17179869183], default: 0, predict: linear, code: auto, save: false}
      w36: {type: int, range: [-34359738368, 34359738367], default: 0, predict: linear, code: auto, save: false}
      w37: {type: int, range: [-68719476736, 68719476735], default: 0, predict: linear, code: auto, save: false}
      w38: {type: int, range: [-137438953472, 137438953471], default: 0, predict: linear, code: auto, save: false}
      w39: {type: int, range: [-274877906944, 274877906943], default: 0, predict: linear, code: auto, save: false}
      w40: {type: int, range: [-549755813888, 549755813887], default: 0, predict: linear, code: auto, save: false}
      w41: {type: int, range: [-1099511627776, 1099511627775], default: 0, predict: linear, code: auto, save: false}
      w42: {type: int, range: [-2199023255552, 2199023255551], default: 0, predict: linear, code: auto, save: false}
      w43: {type: int, range: [-4398046511104, 4398046511103], default: 0, predict: linear, code: auto, save: false}
      w44: {type: int, range: [-8796093022208, 8796093022207], default: 0, predict: linear, code: auto, save: false}
      w45: {type: int, range: [-17592186044416, 17592186044415], default: 0, predict: linear, code: auto, save: false}
      w46: {type: int, range: [-35184372088832, 35184372088831], default: 0, predict: linear, code: auto, save: false}
      w47: {type: int, range: [-70368744177664, 70368744177663], default: 0, predict: linear, code: auto, save: false}
      w48: {type: int, range: [-140737488355328, 140737488355327], default: 0, predict: linear, code: auto, save: false}
      w49: {type: int, range: [-281474976710656, 281474976710655], default: 0, predict: linear, code: auto, save: false}
      w50: {type: int, range: [-562949953421312, 562949953421311], default: 0, predict: linear, code: auto, save: false}
      w51: {type: int, range: [-1125899906842624, 1125899906842623], default: 0, predict: linear, code: auto, save: false}
      w52: {type: int, range: [-2251799813685248, 2251799813685247], default: 0, predict: linear, code: auto, save: false}
      w53: {type: int, range: [-4503599627370496, 4503599627370495], default: 0, predict: linear, code: auto, save: false}
      w54: {type: int, range: [-9007199254740992, 9007199254740991], default: 0, predict: linear, code: auto, save: false}
      w55: {type: int, range: [-18014398509481984, 18014398509481983], default: 0, predict: linear, code: auto, save: false}
      w56: {type: int, range: [-36028797018963968, 36028797018963967], default: 0, predict: linear, code: auto, save: false}
      w57: {type: int, range: [-72057594037927936, 72057594037927935], default: 0, predict: linear, code: auto, save: false}
      w58: {type: int, range: [-144115188075855872, 144115188075855871], default: 0, predict: linear, code: auto, save: false}
      w59: {type: int, range: [-288230376151711744, 288230376151711743], default: 0, predict: linear, code: auto, save: false}
      w60: {type: int, range: [-576460752303423488, 576460752303423487], default: 0, predict: linear, code: auto, save: false}
      w61: {type: int, range: [-1152921504606846976, 1152921504606846975], default: 0, predict: linear, code: auto, save: false}
      w62: {type: int, range: [-2305843009213693952, 2305843009213693951], default: 0, predict: linear, code: auto, save: false}
      w63: {type: int, range: [-4611686018427387904, 4611686018427387903], default: 0, predict: linear, code: auto, save: false}
      w64: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: auto, save: false}
