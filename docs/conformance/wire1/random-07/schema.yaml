# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "0ecad6839e1d96e4"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: map, key: {type: int, default: 0}, of: {type: E2, default: v0}, max: 1, default: {}, save: true}
      m1: {type: array, of: {type: bool, default: true}, max: 7, default: [], save: true}
      m2: {type: int, range: [-110, 145], default: 0, predict: none, save: true}
  S1:
    fields:
      m0: {type: vec3, precision: 5, default: [0, 0, 0], save: true}
      m1: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m2: {type: int, default: 0, save: true}
      m3: {type: vec3, precision: 0.25, default: [0, 0, 0], save: true}
      m4: {type: float, bits: 64, default: 0, save: true}
      m5: {type: int, default: 0, save: true}
      m6: {type: int, range: [-108, -107], default: -107, save: true}
      m7: {type: int, range: [-9, -8], default: -8, save: true}
      m8: {type: quat, bits: 2, default: [0, 0, 0, 1], save: true}
      m9: {type: normal, bits: 11, default: [0, 0, 1], save: true}
      m10: {type: vec2, range: [-78, -68], precision: 0.000001, default: [-68, -68], save: true}
      m11: {type: float, bits: 32, default: 0, save: true}
      m12: {type: int, default: 0, save: true}
      m13: {type: vec2, range: [-113, -112.5], precision: 0.000001, default: [-112.5, -112.5], save: true}
      m14: {type: int, range: [-138, -138], default: -138, save: true}
      m15: {type: rotator, bits: 32, default: [0, 0, 0], save: true}
      m16: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m17: {type: normal, bits: 2, default: [0, 0, 1], save: true}
  S2:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: float, bits: 64, default: 0, predict: linear, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: vec3, bits: 64, default: [0, 0, 0], if: "at > 1", save: true}
      early: {type: vec2, precision: 0.000001, default: [0, 0], code: 3, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: int, range: [37, 292], default: 37, predict: linear, save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0}, max: 1, default: [], save: false}
      f1: {type: vec3, precision: 0.000001, default: [0, 0, 0], predict: none, code: auto, save: false}
    calls:
      K0:
        to: server
        reliable: true
  C1:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f2: {type: S3, predict: none, code: 0, when: owner_only, save: false}
      f3: {type: flags, of: E1, default: [], when: initial_only, save: false}
      f4: {type: array, of: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: int, range: [-87, 69913], default: 0, predict: linear}, max: 5, default: {}}, max: 1, default: [], save: false}
    calls:
      K1:
        to: client
        reliable: true
