# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "15044820e989d658"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: quat, bits: 10, default: [0, 0, 0, 1], predict: none, save: true}
      m1: {type: quat, bits: 2, default: [0, 0, 0, 1], save: true}
      m2: {type: vec3, range: [-116, 1884], precision: 1, default: [0, 0, 0], predict: linear, code: 32, save: true}
  S1:
    fields:
      m0: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.25, default: [0, 10, -10], code: 0, save: true}
      m1: {type: array, of: {type: E1, default: v0}, max: 9, default: [], save: true}
      m2: {type: string, max: 2, default: "", save: true}
  S2:
    fields:
      m0: {type: vec3, range: [-57, -47], precision: 0.25, default: [-47, -47, -47], save: true}
      m1: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], save: true}
      m2: {type: vec3, range: [-16, 1984], precision: 0.000001, default: [0, 0, 0], save: true}
      m3: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.3, default: [0, 10, -10], save: true}
      m4: {type: int, range: [0, 1000], default: 77, save: true}
      m5: {type: angle, bits: 2, default: 0, save: true}
      m6: {type: vec2, precision: 0.01, default: [0, 0], save: true}
      m7: {type: float, precision: 1, default: 0, save: true}
      m8: {type: int, range: [39, 294], default: 39, save: true}
      m9: {type: float, range: [25, 25.5], precision: 1, default: 25, save: true}
      m10: {type: int, default: 0, save: true}
      m11: {type: float, bits: 16, default: 0, save: true}
      m12: {type: angle, bits: 2, default: 0, save: true}
      m13: {type: angle, bits: 11, default: 0, save: true}
      m14: {type: vec2, bits: 32, default: [0, 0], save: true}
      m15: {type: quat, bits: 5, default: [0, 0, 0, 1], save: true}
      m16: {type: normal, bits: 5, default: [0, 0, 1], save: true}
      m17: {type: rotator, bits: 8, default: [0, 0, 0], save: true}
  S3:
    fields:
      m0: {type: oneof, of: [S0, S1], default: null, save: true}
      m1: {type: array, of: {type: normal, bits: 24, default: [0, 0, 1], predict: linear, code: 3}, length: 9, save: true}
      m2: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear, code: 32, save: true}

classes:
  C0:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f0: {type: vec3, bits: 32, default: [0, 0, 0], predict: linear, code: 0, when: owner_only, save: false}
    calls:
      K0:
        to: all
        reliable: false
        args:
          m0: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, code: 32}
  C1:
    role: autonomous
    baseline: sent
    priority: 1
    fields:
      f1: {type: oneof, of: [S0, S1], default: null, notify: true, save: false}
      f2: {type: quat, bits: 5, default: [0, 0, 0, 1], predict: delta, code: 3, replicate: false, save: false}
      f3: {type: map, key: {type: E2, default: v0}, of: {type: array, of: {type: string, max: 18, default: ""}, length: 9}, max: 8, default: {}, save: false}
