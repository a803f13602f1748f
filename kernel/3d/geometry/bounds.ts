import { found } from '../../base/geometry-results'
import { Geometry } from '../../base/records/geometry'
import { cross, dot, joinHigh, joinLow, max4, min4, splat, vector, xyz, zipHigh, zipLow } from '../../base/simd'
import { HUGE } from '../../base/tolerances'
import { rotate, rotateExtents, unrotate } from '../maths'
import { GeometryKind, HullLimit } from './codes'
import { boundCylinder } from './cylinder'
import { Cylinder, Hull } from './records'
import { supportPoint } from './support'
import { dots } from './vectors'

/** The least lane of each of three vectors, as one vector. @inline */
function minOfEach(x: v128, y: v128, z: v128): v128 {
  const pairs = min4(zipLow(x, y), zipHigh(x, y))
  const rest = min4(zipLow(z, z), zipHigh(z, z))
  return xyz(min4(joinLow(pairs, rest), joinHigh(pairs, rest)))
}

function boundHull(hull: Hull, rotation: v128): void {
  const x = unrotate(rotation, f32x4(1, 0, 0, 0))
  const y = unrotate(rotation, f32x4(0, 1, 0, 0))
  const z = cross(x, y)
  if (hull.vertexCount > HullLimit.ScannedVertices) {
    found.lower = -vector(extentAlong(hull, -x), extentAlong(hull, -y), extentAlong(hull, -z))
    found.upper = vector(extentAlong(hull, x), extentAlong(hull, y), extentAlong(hull, z))
    return
  }
  let lowerX = splat(HUGE)
  let lowerY = lowerX
  let lowerZ = lowerX
  let upperX = -lowerX
  let upperY = upperX
  let upperZ = upperX
  for (let first = 0; first < hull.vertexCount; first += 4) {
    const packet = hull.vertexPacket(first)
    const alongX = dots(packet.x, packet.y, packet.z, x)
    const alongY = dots(packet.x, packet.y, packet.z, y)
    const alongZ = dots(packet.x, packet.y, packet.z, z)
    lowerX = min4(lowerX, alongX)
    lowerY = min4(lowerY, alongY)
    lowerZ = min4(lowerZ, alongZ)
    upperX = max4(upperX, alongX)
    upperY = max4(upperY, alongY)
    upperZ = max4(upperZ, alongZ)
  }
  found.lower = minOfEach(lowerX, lowerY, lowerZ)
  found.upper = -minOfEach(-upperX, -upperY, -upperZ)
}

function extentAlong(hull: Hull, direction: v128): f32 {
  return dot(supportPoint(hull, direction), direction)
}

export function boundsOf(shape: Geometry, rotation: v128): void {
  const convexRadius = xyz(splat(shape.convexRadius))
  if (shape.kind === GeometryKind.Sphere) {
    found.lower = -convexRadius
    found.upper = convexRadius
  } else if (shape.kind === GeometryKind.Cylinder || shape.kind === GeometryKind.Hull) {
    if (shape.kind === GeometryKind.Cylinder) boundCylinder(changetype<Cylinder>(shape), rotation)
    else boundHull(changetype<Hull>(shape), rotation)
    found.lower -= convexRadius
    found.upper += convexRadius
  } else {
    const centre = rotate(rotation, shape.centre)
    const halfExtents = rotateExtents(rotation, shape.halfExtents) + convexRadius
    found.lower = centre - halfExtents
    found.upper = centre + halfExtents
  }
}
