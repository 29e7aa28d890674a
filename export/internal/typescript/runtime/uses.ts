// What a design uses. An export sets each of these to false if its design has no need of it (see features.go), and a
// bundler then drops the code behind it. For that, the code must be inside the branch that tests it.

// These depend only on the client's own design.
export const USES_CALLS_TO_CLIENT = true as boolean;
export const USES_CUSTOM_TYPES = true as boolean;
export const USES_INPUTS = true as boolean;
export const USES_NOTIFY = true as boolean;
export const USES_ONEOFS = true as boolean;
export const USES_SIMULATE = true as boolean;
/** `smooth` or `simulate`. */
export const USES_MOTION = true as boolean;
/** Vectors and rotations. */
export const USES_VECTORS = true as boolean;
/** Enums, flags and classes. */
export const USES_NAMES = true as boolean;
/** Arrays, maps and bytes. */
export const USES_LISTS = true as boolean;
/** The types that parts.ts converts. */
export const USES_PARTS = true as boolean;

// These are about what a server sends. With a `version` they are all true, since a later server may use anything.
export const READS_ACCURACY = true as boolean;
export const READS_ANGLES = true as boolean;
export const READS_CUSTOM_TYPES = true as boolean;
export const READS_DESCRIPTIONS = true as boolean;
export const READS_DIRECTIONS = true as boolean;
export const READS_EXPRESSIONS = true as boolean;
export const READS_FITTED = true as boolean;
export const READS_GRIDS = true as boolean;
export const READS_IEEE_FLOATS = true as boolean;
export const READS_LISTS = true as boolean;
export const READS_ONEOFS = true as boolean;
export const READS_REFERENCES = true as boolean;
export const READS_SETS = true as boolean;
