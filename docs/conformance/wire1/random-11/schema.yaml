# A schema exported by Repwright. To change it, change the design and export that again.
format: 1
fingerprint: "cede3d45e512cb6f"
tick_rate: 30

enums:
  E0: [v0]
  E1: [v0, v1]
  E2: [v0, v1, v2, v3, v4]
  E3: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46, v47, v48, v49, v50, v51, v52, v53, v54, v55, v56, v57, v58, v59, v60, v61, v62, v63, v64, v65, v66, v67, v68, v69]

structs:
  S0:
    fields:
      m0: {type: array, of: {type: bool, default: true}, max: 4, default: [], save: true}
  S1:
    fields:
      m0: {type: map, key: {type: E2, default: v0}, of: {type: normal, bits: 11, default: [0, 0, 1], predict: linear}, max: 8, default: {}, save: true}
      m1: {type: vec2, precision: 0.01, default: [0, 0], predict: none, save: true}
  S2:
    fields:
      m0: {type: array, of: {type: angle, bits: 11, default: 0}, length: 9, save: true}
      m1: {type: array, of: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, predict: linear}, length: 1, save: true}
  S3:
    fields:
      m0: {type: int, default: 0, save: true}
      m1: {type: int, range: [0, 1000], default: 77, save: true}
      m2: {type: float, precision: 0.000001, default: 0, save: true}
      m3: {type: float, bits: 64, default: 0, save: true}
      m4: {type: quat, bits: 24, default: [0, 0, 0, 1], save: true}
      m5: {type: vec3, bits: 16, default: [0, 0, 0], save: true}
      m6: {type: int, default: 0, save: true}
      m7: {type: int, range: [-143, -142], default: -142, save: true}
      m8: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m9: {type: int, default: 0, save: true}
      m10: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m11: {type: int, range: [-77, 179], default: 0, save: true}
      m12: {type: int, range: [-9223372036854775808, 9223372036854775807], default: 0, save: true}
      m13: {type: int, range: [-81, 1099511627695], default: 0, save: true}
      m14: {type: int, range: [-105, 1099511627671], default: 0, save: true}
      m15: {type: vec3, range: [[-50, 50], [10, 20], [-20, -10]], precision: 0.01, default: [0, 10, -10], save: true}
      m16: {type: quat, bits: 10, default: [0, 0, 0, 1], save: true}
      m17: {type: int, default: 0, save: true}

classes:
  C0:
    role: autonomous
    baseline: acked
    priority: 1
    fields:
      f0: {type: array, of: {type: array, of: {type: E0, default: v0}, length: 9}, max: 3, default: [], save: false}
      f1: {type: array, of: {type: int, range: [0, 1000], default: 77, predict: linear}, max: 7, default: [], when: skip_owner, notify: true, save: false}
      f2: {type: array, of: {type: int, range: [-107, 1099511627669], default: 0, code: 3}, max: 5, default: [], when: owner_only, save: false}
      f3: {type: flags, of: E2, default: [], save: false}
  C1:
    role: simulated
    baseline: acked
    priority: 1
    fields:
      f4: {type: bytes, max: 16, default: "", replicate: false, save: false}
    calls:
      K0:
        to: server
        reliable: true
        args:
          m0: {type: map, key: {type: E2, default: v0}, of: {type: int, range: [0, 1000], default: 77, predict: linear, code: 0}, max: 2, default: {}}
