# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "eb6515226065ed32"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: float, bits: 16, default: 0}, max: 8, default: [], save: true}
  S1:
    fields:
      m0: {type: map, key: {type: string, max: 4, default: ""}, of: {type: string, max: 2, default: ""}, max: 1, default: {}, save: true}
  S2:
    fields:
      m0: {type: S0, predict: linear, save: true}
      m1: {type: class, default: null, save: true}
      m2: {type: S1, code: 32, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], predict: linear, if: "twice > 2", save: true}
      early: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, code: 0, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S3:
    fields:
      m0: {type: int, range: [-137, 69863], default: 0, save: true}
      m1: {type: normal, bits: 2, default: [0, 0, 1], save: true}
      m2: {type: int, range: [-111, 1099511627665], default: 0, save: true}
      m3: {type: float, precision: 0.01, default: 0, save: true}
      m4: {type: int, range: [13, 113], default: 13, save: true}
      m5: {type: float, precision: 0.000001, default: 0, save: true}
      m6: {type: normal, bits: 2, default: [0, 0, 1], save: true}
      m7: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 5, default: [0, 10, -10], save: true}
      m8: {type: quat, bits: 2, default: [0, 0, 0, 1], save: true}
      m9: {type: angle, bits: 32, default: 0, save: true}
      m10: {type: normal, bits: 11, default: [0, 0, 1], save: true}
      m11: {type: vec2, range: [-97, 1903], precision: 0.01, default: [0, 0], save: true}
      m12: {type: int, range: [-136, -36], default: -36, save: true}
      m13: {type: int, range: [0, 1000], default: 77, save: true}
      m14: {type: vec3, range: [38, 38.5], precision: 0.01, default: [38, 38, 38], save: true}
      m15: {type: quat, bits: 24, default: [0, 0, 0, 1], save: true}
      m16: {type: int, range: [0, 1000], default: 77, save: true}
      m17: {type: normal, bits: 11, default: [0, 0, 1], save: true}

classes:
  C0:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f0: {type: array, of: {type: bool, default: false}, max: 6, default: [], when: owner_only, save: false}
      f1: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: array, of: {type: class, of: C1, default: null}, max: 4, default: []}, max: 7, default: {}, when: initial_only, save: false}
      f2: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: none, code: auto, save: false}
    calls:
      K0:
        to: all
        reliable: false
        args:
          m0: {type: vec3, bits: 32, default: [0, 0, 0], code: 32}
          m1: {type: vec3, range: [-25, -24.5], precision: 0.01, default: [-24.5, -24.5, -24.5], predict: linear, code: 32}
      K1:
        to: all
        reliable: true
      K2:
        to: all
        reliable: true
  C1:
    role: simulated
    baseline: sent
    rate: 10
    priority: 1
    fields:
      f3: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: linear, code: 3, notify: true, save: false}
      f4: {type: ref, default: null, when: skip_owner, notify: true, save: false}
