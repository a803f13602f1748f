// What the API accepts, and the defaults that several files need.
// Most of the kernel works in 32-bit floats, and these keep its products finite.

export const MAX_BODIES = 1_000_000
export const MAX_POSITION = 1e12
/** Of a shape from its body's origin. */
export const MAX_OFFSET = 1e9
/** Of velocity, angular velocity and gravity, along each axis. */
export const MAX_SPEED = 1e9
/** Of force, torque, impulse and stiffness. */
export const MAX_FORCE = 1e30
/** A mass is zero, or between these two. */
export const MIN_MASS = 1e-12
export const MAX_MASS = 1e18
/** Moments of inertia are clamped to these. */
export const MIN_INERTIA = 1e-24
export const MAX_INERTIA = 1e30
/** Of friction, restitution, gravity scale and other plain factors. */
export const MAX_FACTOR = 1e9
/** The size of each factor of a shape's scale is between these two. */
export const MIN_SCALE = 1e-6
export const MAX_SCALE = 1e6
export const MAX_DOMINANCE = 127
/** A shorter step moves nothing. In seconds. */
export const MIN_STEP = 1e-9
export const MAX_STEP = 1e3
/** In seconds: the step that is assumed where none has been given. */
export const DEFAULT_STEP = 1 / 60

/** In radians: the steepest slope that a character or a slide stands on, unless another is given. */
export const DEFAULT_MAX_SLOPE = Math.PI / 4
