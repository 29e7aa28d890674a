# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "6e3a388aeaca4f20"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: map, key: {type: bool, default: false}, of: {type: normal, bits: 11, default: [0, 0, 1], code: 3}, max: 6, default: {}, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: ref, default: null, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], if: "count % 2 == 0", save: true}
      at: {type: float, range: [-9, 9], precision: 0.25, default: 0, if: "at > x", else: x / 3, save: true}
      far: {type: bool, default: true, if: "at > 1", save: true}
      twice: {type: float, bits: 64, default: 0, derive: "x * 2", save: true}
      big: {type: int, range: [-87, -86], default: -86, predict: linear, code: 3, if: "twice > 2", save: true}
      early: {type: ref, default: null, if: "mine && late != E2.v1", save: true}
      late: {type: E2, default: v0, save: true}
      mine: {type: bool, default: false, replicate: false, save: true}
  S1:
    fields:
      m0: {type: bool, default: false, save: true}
      m1: {type: bool, default: true, save: true}
      m2: {type: vec3, bits: 16, default: [0, 0, 0], predict: linear, code: 0, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
  S2:
    fields:
      m0: {type: float, range: [43, 53], precision: 5, default: 43, save: true}
      "on": {type: bool, default: false, save: true}
      n: {type: int, range: [0, 7], default: 0, save: true}
      x: {type: float, range: [-5, 5], precision: 0.1, default: 0, save: true}
      alt: {type: class, default: null, if: "n > 3 && !on", save: true}
      count: {type: int, range: [0, 20], default: 0, if: "on", else: "n + 1", save: true}
      extra: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 1, default: [0, 10, -10], if: "count % 2 == 0", save: true}
  S3:
    fields:
      m0: {type: S2, predict: none, code: 3, save: true}
      m1: {type: class, of: C1, default: null, save: true}
      m2: {type: bool, default: true, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f0: {type: map, key: {type: E2, default: v0}, of: {type: bytes, max: 11, default: ""}, max: 3, default: {}, when: owner_only, save: false}
      f1: {type: E1, default: v0, when: skip_owner, notify: true, save: false}
      f2: {type: map, key: {type: int, default: 0}, of: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], predict: none}, max: 6, default: {}, when: owner_only, save: false}
    calls:
      K0:
        to: client
        reliable: true
      K1:
        to: client
        reliable: false
  C1:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f3: {type: map, key: {type: bool, default: false}, of: {type: int, range: [23, 1099511627799], default: 23, predict: none, code: 32}, max: 6, default: {}, replicate: false, save: false}
      f4: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], predict: none, code: 32, replicate: false, save: false}
      f5: {type: vec2, bits: 32, default: [0, 0], predict: delta, code: auto, replicate: false, save: false}
    calls:
      K2:
        to: all
        reliable: true
        args:
          m0: {type: vec2, range: [-93, -83], precision: 0.25, default: [-83, -83], predict: linear, code: 0}
          m1: {type: string, max: 20, default: ""}
