// A cylinder or a cone is a trapezium turned about y, so each question about it is one in the plane through that axis.
import { found } from '../../base/geometry-results'
import { dot, getY, max4, maxF32, min4, scale, splat, vector, xyz, zero } from '../../base/simd'
import { TINY } from '../../base/tolerances'
import { rotate } from '../maths'
import { setFreeAxis } from './axis'
import { Cylinder } from './records'

/** The unit vector from the axis towards a point. On the axis it is x. @inline */
export function radialOf(point: v128): v128 {
  const across = point * f32x4(1, 0, 1, 0)
  const square = dot(across, across)
  return square > TINY ? across / splat(sqrt<f32>(square)) : f32x4(1, 0, 0, 0)
}

/** @inline */
export function topRimOf(cylinder: Cylinder, radial: v128): v128 {
  return scale(radial, cylinder.topRadius) + cylinder.halfExtents * f32x4(0, 1, 0, 0)
}

/** @inline */
export function bottomRimOf(cylinder: Cylinder, radial: v128): v128 {
  return scale(radial, cylinder.bottomRadius) - cylinder.halfExtents * f32x4(0, 1, 0, 0)
}

/** @inline */
export function sideNormalOf(cylinder: Cylinder, radial: v128): v128 {
  return scale(radial, cylinder.sideCosine) + vector(0, cylinder.sideSine, 0)
}

export function cylinderSupport(cylinder: Cylinder, direction: v128): v128 {
  const radial = radialOf(direction)
  const top = topRimOf(cylinder, radial)
  const bottom = bottomRimOf(cylinder, radial)
  return dot(top - bottom, direction) >= 0 ? top : bottom
}

/** Between its core and a sphere. */
export function cylinderSphereAxis(cylinder: Cylinder, centre: v128, radius: f32): void {
  const radial = radialOf(centre)
  const top = topRimOf(cylinder, radial)
  const bottom = bottomRimOf(cylinder, radial)
  const isUpper = getY(centre) >= 0
  const overCap = abs<f32>(getY(centre)) - getY(cylinder.halfExtents)
  let normal = sideNormalOf(cylinder, radial)
  let height = dot(normal, centre - bottom)
  const isInside = maxF32(overCap, height) <= 0
  if (isInside ? overCap > height : overCap > 0 && dot(centre - (isUpper ? top : bottom), radial) <= 0) {
    normal = vector(0, isUpper ? 1 : -1, 0)
    height = overCap
  } else if (!isInside) {
    const isAbove = dot(centre - top, top - bottom) > 0
    const fromRim = centre - (isAbove ? top : bottom)
    if ((isAbove || dot(fromRim, top - bottom) < 0) && dot(fromRim, fromRim) > TINY) {
      height = sqrt<f32>(dot(fromRim, fromRim))
      normal = fromRim / splat(height)
    }
  }
  setFreeAxis(normal, centre - scale(normal, height), height - radius)
}

/** Of its core. Along a direction at an angle θ to the axis, a rim reaches r sin θ from its centre. */
export function boundCylinder(cylinder: Cylinder, rotation: v128): void {
  const axis = rotate(rotation, f32x4(0, 1, 0, 0))
  const squares = axis * axis
  const sines = xyz(f32x4.sqrt(max4(zero(), splat(dot(axis, axis)) - squares)))
  const top = scale(axis, getY(cylinder.halfExtents))
  found.lower = min4(top - scale(sines, cylinder.topRadius), -top - scale(sines, cylinder.bottomRadius))
  found.upper = max4(top + scale(sines, cylinder.topRadius), scale(sines, cylinder.bottomRadius) - top)
}
