// The conditions every engine runs under. Restitution and damping are zero everywhere.
export const DT = 1 / 60
export const GRAVITY = 10
export const FRICTION = 0.6
export const DENSITY = 1

/** Floats per body in the pose array: x y angle, or x y z qx qy qz qw. */
export const poseSize = (dim) => (dim === 2 ? 3 : 7)

/** Floats per ray: origin x y z, unit direction x y z, length. In 2D, z is 0. */
export const RAY_SIZE = 7

/** Of a shape, or of a compound of them. */
export const massOf = (shape) =>
  DENSITY * (shape.volume ?? shape.parts.reduce((sum, part) => sum + part.shape.volume, 0))
