# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "1ee16b4e9887d6ee"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: int, range: [-77, -77], default: -77, save: true}
      m1: {type: string, max: 20, default: "", save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec2, precision: 0.25, default: [0, 0], predict: linear, code: 0, if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: normal, bits: 2, default: [0, 0, 1], code: 0, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [24, 70024], default: 24, code: 3, if: "twice > 2", save: true}
  S1:
    fields:
      m0: {type: oneof, of: [S0], default: null, save: true}
      m1: {type: map, key: {type: string, max: 4, default: ""}, of: {type: vec2, precision: 0.01, default: [0, 0], predict: linear, code: 32}, max: 2, default: {}, save: true}
      m2: {type: angle, bits: 1, default: 0, code: 32, save: true}
  S2:
    fields:
      m0: {type: vec2, bits: 64, default: [0, 0], predict: linear, save: true}
      m1: {type: ref, default: null, save: true}
      m2: {type: map, key: {type: int, range: [-3, 9], default: 0}, of: {type: string, max: 255, default: hello}, max: 4, default: {}, save: true}
  S3:
    fields:
      m0: {type: S2, code: 3, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: vec3, range: [-26, -16], precision: 0.3, default: [-16, -16, -16], predict: none, if: "n > 3 && !on", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: int, range: [-46, 1099511627730], default: 0, predict: none, code: 0, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: float, precision: 5, default: 0, code: 3, if: "twice > 2", save: true}
      early: {type: int, range: [-139, 116], default: 0, code: 3, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    rate: 10
    priority: 1
    fields:
      f0: {type: oneof, of: [S0, S1], default: null, save: false}
      f1: {type: class, of: C1, default: null, save: false}
      f2: {type: S1, predict: linear, code: 3, save: false}
      f3: {type: bytes, max: 11, default: "", save: false}
  C1:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f4: {type: int, range: [0, 1000], default: 77, predict: delta, code: auto, when: skip_owner, notify: true, save: false}
      f5: {type: normal, bits: 24, default: [0, 0, 1], predict: none, code: 0, save: false}
      f6: {type: bool, default: true, save: false}
      f7: {type: vec2, bits: 16, default: [0, 0], predict: linear, code: 3, save: false}
      f8: {type: E2, default: v0, when: skip_owner, notify: true, save: false}
      f9: {type: normal, bits: 24, default: [0, 0, 1], predict: linear, code: auto, replicate: false, save: false}
    calls:
      K0:
        to: server
        reliable: true
      K1:
        to: server
        reliable: true
        args:
          m0: {type: angle, bits: 2, default: 0, code: 3}
