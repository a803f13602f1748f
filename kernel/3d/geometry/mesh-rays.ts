// Rays at triangles. The tree or the grid is walked as it is stored, with the ray scaled instead, which keeps its distances.
import { threadScratch } from '../../base/context'
import { found } from '../../base/geometry-results'
import { abs4, choose, cross, dot, getX, getY, getZ, max4, maxF32, maxLane, min4, minF32 } from '../../base/simd'
import { minLane, scale, splat, splatX, splatY, splatZ, vector, withW, xyz } from '../../base/simd'
import { HUGE, RAY_WIDENING } from '../../base/tolerances'
import { cellAt, columnOf, rowOf, trianglesBetween } from './grid'
import { NODE_STACK, planeThrough, unscaled } from './mesh'
import { Mesh } from './records'
import { flipBy, laneMask, maxAbsComponent } from './vectors'

export const MISS: f32 = -1

@unmanaged
class Ray {
  origin!: v128
  direction!: v128
  near!: f32
  /** A hit shortens it. */
  far!: f32
  hit!: i32
  skipBackfaces!: bool
}

const ray = threadScratch<Ray>()

/** Möller and Trumbore's test. Returns the distance along the whole line, or `MISS`. */
function castAtTriangle(p: v128, q: v128, r: v128, origin: v128, direction: v128, skipBackfaces: bool): f32 {
  const normal = cross(q - p, r - p)
  const facing = -dot(normal, direction)
  if (facing === 0 || (skipBackfaces && facing < 0)) return MISS
  const distance = dot(origin - p, normal) / facing
  // Taken from the point of the ray nearest to the triangle, so that both sides of a seam see much the same errors.
  const swept = cross(origin + scale(direction, distance) - p, direction)
  const u = dot(r - p, swept) / facing
  const v = -dot(q - p, swept) / facing
  const inside = minF32(minF32(u, v), 1 - u - v)
  if (inside >= 0) return distance
  if (!(inside > -0.01)) return MISS
  const noise: f32 = 2e-7 * (maxAbsComponent(p) + maxAbsComponent(origin))
  return inside > -RAY_WIDENING - (noise / maxAbsComponent(abs4(q - p) + abs4(r - p))) * 2 ? distance : MISS
}

function tryTriangle(mesh: Mesh, triangle: i32): void {
  const p = mesh.corner(triangle, 0)
  const q = mesh.corner(triangle, 1)
  const distance = castAtTriangle(p, q, mesh.corner(triangle, 2), ray.origin, ray.direction, ray.skipBackfaces)
  if (!(distance >= ray.near && distance <= ray.far)) return
  ray.far = distance
  ray.hit = triangle
}

/** The ray enters a box as if from `nearOrigin`, and leaves it as if from `farOrigin`. */
function walkTree(mesh: Mesh, nearOrigin: v128, farOrigin: v128, inverse: v128): void {
  const backwards = i32x4.shr_s(inverse, 31)
  store<i32>(NODE_STACK, 0)
  for (let top = NODE_STACK + 4; top > NODE_STACK;) {
    top -= 4
    const node = mesh.source.node(load<i32>(top))
    const enterX = (choose(splatX(backwards), node.upperX, node.lowerX) - splatX(nearOrigin)) * splatX(inverse)
    const enterY = (choose(splatY(backwards), node.upperY, node.lowerY) - splatY(nearOrigin)) * splatY(inverse)
    const enterZ = (choose(splatZ(backwards), node.upperZ, node.lowerZ) - splatZ(nearOrigin)) * splatZ(inverse)
    const leaveX = (choose(splatX(backwards), node.lowerX, node.upperX) - splatX(farOrigin)) * splatX(inverse)
    const leaveY = (choose(splatY(backwards), node.lowerY, node.upperY) - splatY(farOrigin)) * splatY(inverse)
    const leaveZ = (choose(splatZ(backwards), node.lowerZ, node.upperZ) - splatZ(farOrigin)) * splatZ(inverse)
    const enters = max4(max4(max4(splat(ray.near), enterX), enterY), enterZ)
    const leaves = min4(min4(min4(splat(ray.far), leaveX), leaveY), leaveZ)
    // The furthest goes on the stack first, so that the nearest is searched first and shortens the ray.
    let waiting = f32x4.le(enters, leaves)
    while (v128.any_true(waiting)) {
      const ranked = choose(waiting, enters, splat(-Infinity))
      const lane = ctz(i32x4.bitmask(v128.and(waiting, f32x4.eq(ranked, maxLane(ranked)))))
      waiting = v128.andnot(waiting, laneMask(lane))
      const child = node.child(lane)
      if (child > 0) {
        store<i32>(top, child)
        top += 4
      } else if (child < 0) tryTriangle(mesh, ~child)
    }
  }
}

/** Column by column, and row by row within each, in the order in which the ray comes to them. */
function walkGrid(mesh: Mesh, nearOrigin: v128, farOrigin: v128, direction: v128): void {
  const grid = mesh.source
  const inverse = splat(1) / direction
  const centre = unscaled(mesh, mesh.centre)
  const ahead = flipBy(abs4(unscaled(mesh, mesh.halfExtents)), direction)
  const enter = getX(maxLane(max4(splat(ray.near), withW((centre - ahead - nearOrigin) * inverse, -HUGE))))
  const leave = getX(minLane(min4(splat(ray.far), withW((centre + ahead - farOrigin) * inverse, HUGE))))
  if (!(enter <= leave)) return
  const steps = v128.or(i32x4.shr_s(direction, 31), i32x4.splat(1))
  // From a cell's first sample to the sides by which the ray enters it and leaves it.
  const entry = v128.and(i32x4.shr_s(direction, 31), splat(1))
  const exit = splat(1) - entry
  const lastColumn = columnOf(cellAt(grid, nearOrigin + scale(direction, leave)))
  for (let column = columnOf(cellAt(grid, farOrigin + scale(direction, enter))); ; column += columnOf(steps)) {
    const from = maxF32(enter, getX((splat(<f32>column) + entry - nearOrigin) * inverse))
    const to = minF32(leave, getX((splat(<f32>column) + exit - farOrigin) * inverse))
    if (from > ray.far) return
    const lastRow = rowOf(cellAt(grid, nearOrigin + scale(direction, to)))
    for (let row = rowOf(cellAt(grid, farOrigin + scale(direction, from))); ; row += rowOf(steps)) {
      const start = maxF32(from, getY((splat(<f32>row) + entry - nearOrigin) * inverse))
      const end = minF32(to, getY((splat(<f32>row) + exit - farOrigin) * inverse))
      if (start > ray.far) break
      const first = getZ(farOrigin) + getZ(direction) * start
      const last = getZ(nearOrigin) + getZ(direction) * end
      const reached = trianglesBetween(grid, column, row, minF32(first, last), maxF32(first, last))
      if (reached & 1) tryTriangle(mesh, 2 * (column * (grid.rows - 1) + row))
      if (reached & 2) tryTriangle(mesh, 2 * (column * (grid.rows - 1) + row) + 1)
      if ((row - lastRow) * rowOf(steps) >= 0) break
    }
    if ((column - lastColumn) * columnOf(steps) >= 0) return
  }
}

/** The weights of a triangle's corners at a point, in the order in which they are stored. */
function weightsAt(point: v128, p: v128, q: v128, r: v128, isReversed: bool): v128 {
  const normal = cross(q - p, r - p)
  const ofQ = dot(cross(point - p, r - p), normal) / dot(normal, normal)
  const ofR = dot(cross(q - p, point - p), normal) / dot(normal, normal)
  return isReversed ? vector(ofR, ofQ, 1 - ofQ - ofR) : vector(1 - ofQ - ofR, ofQ, ofR)
}

export function castAtMesh(mesh: Mesh, origin: v128, direction: v128, near: f32, far: f32, skipBackfaces: bool): f32 {
  ray.origin = origin
  ray.direction = direction
  ray.near = near
  ray.far = far
  ray.hit = -1
  ray.skipBackfaces = skipBackfaces
  // Boxes are padded by the rounding error, since those of level triangles have no thickness.
  const rounding: f32 = 8e-7 * (maxAbsComponent(origin) + maxAbsComponent(abs4(mesh.centre) + mesh.halfExtents))
  const padding = flipBy(splat(rounding), direction)
  const nearOrigin = unscaled(mesh, origin + padding)
  const farOrigin = unscaled(mesh, origin - padding)
  const heading = unscaled(mesh, direction)
  if (mesh.source.rows) walkGrid(mesh, nearOrigin, farOrigin, heading)
  else walkTree(mesh, nearOrigin, farOrigin, splat(1) / heading)
  if (ray.hit < 0) return MISS
  const p = mesh.corner(ray.hit, 0)
  const q = mesh.corner(ray.hit, 1)
  const r = mesh.corner(ray.hit, 2)
  found.normal = xyz(planeThrough(p, q, r))
  found.face = ray.hit
  found.weights = weightsAt(origin + scale(direction, ray.far), p, q, r, mesh.reversal !== 0)
  return ray.far
}
