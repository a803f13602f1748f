// matter-js measures time in milliseconds and velocity per 1/60 s. The engine measures both by the second.

/** The update that velocities and `frictionAir` refer to, in milliseconds. */
export const BASE_DELTA = 1000 / 60

/** Turns a velocity per base update into one per second. */
export const BASE_RATE = 60

/** Turns a force or an acceleration per ms² into one per s². */
export const FORCE_SCALE = 1e6

/** Makes the default gravity 10 m/s², and so sets the size of the engine's tolerances. */
export const PIXELS_PER_METER = 100

/** Bodies in matter-js are this many times as hard to turn as their shape and mass imply. */
export const INERTIA_SCALE = 4

/** A body rests while the square of its speed, per base update, is below this. */
export const RESTING_MOTION = 0.08

/** The default `engine.velocityIterations`. Friction acts once in each. */
export const VELOCITY_ITERATIONS = 4

/** The defaults of the engine's other two counts. */
export const POSITION_ITERATIONS = 6
export const CONSTRAINT_ITERATIONS = 2

/** The default `gravity.scale`. */
export const GRAVITY_SCALE = 0.001

/** The default `Resolver._restingThresh`, in px per base update. */
export const RESTING_THRESHOLD = 2
