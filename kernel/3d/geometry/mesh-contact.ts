// Contact between a mesh and a convex shape.
//
// Each triangle first gets the points of the shape that lie over it. Only where those do not tell the whole story are
// its edges and corners tried, and they count only if the mesh really turns away there. So a seam is never felt.
import { List, LIST_BYTES } from '../../base/list'
import { found, foundParts, manifoldAt, MAX_MANIFOLDS } from '../../base/manifold'
import { Geometry } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import { cross, dot, getW, getZ, greater, length, lesser, splat, xyz } from '../../base/simd'
import { axis, AxisKind } from './axis'
import { boundsOf } from './bounds'
import { addCandidate, candidate, candidates, deepestGap, reduce } from './candidates'
import { clipToFace } from './clip'
import { GeometryKind } from './codes'
import { addPointsAlongAxis, findAxis } from './convex'
import { addPointsOverPlane } from './half-space'
import { findParts, planeThrough, triangleOf } from './mesh'
import { toA, toB, tolerances } from './pose'
import { Hull, Mesh } from './records'
import { centroidOf, supportPoint } from './support'
import { FAR, heightAbove, largestComponent } from './vectors'

/** Normals this near share a manifold: 3.6° apart, or 0.8° for a sphere, which would rock between merged faces. */
const SAME_NORMAL: f32 = 0.998
const SAME_NORMAL_FOR_SPHERE: f32 = 0.9999
/** A slope, in radians, that counts as level. */
const LEVEL: f32 = 0.002
const MAX_FLOORS: i32 = 4

/** A triangle near the shape, and the contact that it makes. */
@unmanaged
class Touch {
  /** Facing the shape. */
  plane!: v128
  normal!: v128
  triangle!: i32
  /** 1 if the shape is behind the triangle. */
  side!: i32
  /** The height of the shape's lowest point above the plane. */
  clearance!: f32
  /** The least gap among its candidates, which run from `first` up to `end`. `FAR` if it has none. */
  deepest!: f32
  first!: i32
  end!: i32
  /** Nonzero if the candidates are final. */
  settled!: i32
  spare!: i32
}

const touches = changetype<List>(memory.data(LIST_BYTES, 4))
/** Indices of touches with different planes, each of which has the whole shape above it. */
const floors = changetype<List>(memory.data(LIST_BYTES, 4))

/** @inline */
function touchAt(index: i32): Touch {
  return changetype<Touch>(touches.data + index * offsetof<Touch>())
}

/** @inline */
function claimCandidates(touch: Touch, first: i32): void {
  touch.first = first
  touch.end = candidates.length
  touch.deepest = deepestGap(first)
}

/** @inline */
function isWithinOutline(point: v128, p: v128, q: v128, r: v128): bool {
  const inside = lesser(getZ(cross(q - p, point - p)), getZ(cross(r - q, point - q)))
  return lesser(inside, getZ(cross(p - r, point - r))) >= 0
}

/** @inline */
function noteFloor(touch: Touch): void {
  for (let index = 0; index < floors.length; index++) {
    const floor = touchAt(floors.at<i32>(index))
    if (dot(floor.plane, touch.plane) > 1 - LEVEL * LEVEL && floor.clearance < touch.clearance + tolerances.tie) return
  }
  if (floors.length < MAX_FLOORS) floors.push<i32>(touches.length - 1)
}

/** Makes a touch of a triangle whose plane is near, with the points that lie over it. Returns a least distance. */
function touchFace(mesh: Mesh, index: i32, b: Geometry, centre: v128, margin: f32): f32 {
  const p = mesh.corner(index, 0)
  const q = mesh.corner(index, 1)
  const r = mesh.corner(index, 2)
  const front = planeThrough(p, q, r)
  const behind = heightAbove(front, centre) < 0
  const buried = behind && mesh.solidBelow !== 0 && isWithinOutline(centre, p, q, r)
  const side = behind && !buried ? 1 : 0
  const plane = side ? -front : front
  const clearance = heightAbove(plane, toA.place(supportPoint(b, -toB.turn(plane)))) - b.rounding
  if (!(clearance <= margin)) return clearance

  const first = candidates.length
  if (buried) addPointsOverPlane(plane, b, margin)
  else clipToFace(triangleOf(p, q, r, front), side, b, margin)
  const touch = changetype<Touch>(touches.append(offsetof<Touch>()))
  touch.plane = plane
  touch.normal = xyz(plane)
  touch.triangle = index
  touch.side = side
  touch.clearance = clearance
  claimCandidates(touch, first)
  const resting = clearance > -greater(tolerances.shallow, 0.25 * b.innerRadius)
  const lowestIsOver = touch.deepest <= clearance + tolerances.tie
  touch.settled = i32(buried || (lowestIsOver && (resting || b.kind === GeometryKind.Sphere)))
  if (resting && touch.deepest <= clearance + 0.5 * tolerances.shallow) noteFloor(touch)
  return 0
}

/** The height of a triangle's highest corner above a plane. */
function topOf(mesh: Mesh, triangle: i32, plane: v128): f32 {
  const top = greater(dot(plane, mesh.corner(triangle, 0)), dot(plane, mesh.corner(triangle, 1)))
  return greater(top, dot(plane, mesh.corner(triangle, 2))) - getW(plane)
}

/**
 * Settles a triangle that is nowhere above some floor, and says whether it is. The floor keeps the shape from its
 * edges. If it faces the floor's underside, as the inside of a table's rim does, it is out of reach altogether.
 * @inline
 */
function settleBeneathFloor(mesh: Mesh, touch: Touch, noise: f32): bool {
  let beneath = false
  for (let index = 0; index < floors.length; index++) {
    const floor = touchAt(floors.at<i32>(index))
    if (floor === touch || topOf(mesh, touch.triangle, floor.plane) > noise) continue
    const hidden =
      dot(floor.plane, touch.plane) < SAME_NORMAL && topOf(mesh, floor.triangle, touch.plane) > tolerances.tie
    if (hidden || (!touch.settled && touch.deepest < floor.clearance - tolerances.shallow)) touch.deepest = FAR
    beneath = true
  }
  return beneath
}

/** Whether the mesh falls away all round the edge or corner of a triangle that is furthest along a direction. */
function isSummit(mesh: Mesh, triangle: i32, direction: v128): bool {
  let top = mesh.vertexIndex(triangle, 0)
  for (let corner = 1; corner < 3; corner++) {
    const vertex = mesh.vertexIndex(triangle, corner)
    if (dot(mesh.vertex(vertex) - mesh.vertex(top), direction) > 0) top = vertex
  }
  const summit = mesh.vertex(top)
  let ridgeEnd = top
  for (let corner = 0; corner < 3; corner++) {
    const vertex = mesh.vertexIndex(triangle, corner)
    const span = mesh.vertex(vertex) - summit
    if (dot(span, direction) > -0.5 * LEVEL * length(span)) ridgeEnd = vertex
  }
  for (let use = mesh.firstUse(top), end = mesh.firstUse(top + 1); use < end; use++) {
    const neighbour = mesh.use(use)
    let adjoins = false
    let rises = false
    for (let corner = 0; corner < 3; corner++) {
      const vertex = mesh.vertexIndex(neighbour, corner)
      const span = mesh.vertex(vertex) - summit
      const rise = dot(span, direction)
      if (vertex === ridgeEnd) adjoins = true
      if (rise * abs(rise) > LEVEL * LEVEL * dot(span, span)) rises = true
    }
    if (adjoins && rises) return false
  }
  return true
}

/** Tries the edges and corners of a triangle that the shape's lowest point is not over. */
function touchRim(mesh: Mesh, touch: Touch, b: Geometry, margin: f32): void {
  const index = touch.triangle
  const front = touch.side ? -touch.plane : touch.plane
  const triangle: Hull = triangleOf(mesh.corner(index, 0), mesh.corner(index, 1), mesh.corner(index, 2), front)
  findAxis(triangle, b, margin, tolerances.tie)
  const gap = axis.gap
  if (!(gap <= margin)) {
    touch.deepest = FAR
    return
  }
  const flat = axis.kind === AxisKind.FaceOfA || dot(axis.normal, touch.plane) > 1 - LEVEL * LEVEL
  if (flat && touch.deepest < FAR) return
  // A face axis without points says little, so it is judged by the axis that replaces it.
  if (flat || isSummit(mesh, index, axis.normal)) {
    const first = candidates.length
    const judged = axis.normal
    addPointsAlongAxis(triangle, b, margin)
    const unchanged = !flat && dot(judged, axis.normal) > 1 - LEVEL * LEVEL
    if (candidates.length > first && (unchanged || isSummit(mesh, index, axis.normal))) {
      touch.normal = axis.normal
      claimCandidates(touch, first)
      return
    }
  }
  // Points much deeper than the overlap belong to a part of the shape that has gone round the triangle.
  if (touch.deepest < 2 * lesser(gap, 0) - tolerances.shallow) touch.deepest = FAR
}

/** Makes a manifold of the deepest touch and those like it, and so on. Every gap is lessened by `skin`. @inline */
function gatherManifolds(isSphere: bool, skin: f32): i32 {
  const first = candidates.length
  const shift = f32x4(0, 0, 0, skin)
  let count = 0
  while (count < MAX_MANIFOLDS && touches.length) {
    let leader = touchAt(0)
    for (let index = 1; index < touches.length; index++) {
      if (touchAt(index).deepest < leader.deepest) leader = touchAt(index)
    }
    if (!(leader.deepest < FAR)) break
    candidates.length = first
    for (let index = 0; index < touches.length; index++) {
      const touch = touchAt(index)
      const alike = dot(touch.normal, leader.normal) > (isSphere ? SAME_NORMAL_FOR_SPHERE : SAME_NORMAL)
      if (touch !== leader && !(alike && touch.deepest < FAR)) continue
      touch.deepest = FAR
      if (isSphere && touch !== leader) continue
      for (let at = touch.first; at < touch.end; at++) addCandidate(candidate(at) - shift)
    }
    reduce(manifoldAt(count++), leader.normal, first)
  }
  return count
}

export function collideMesh(mesh: Mesh, b: Geometry, rotation: v128, margin: f32): i32 {
  // A shape's centre tells which side of a triangle it is on, so that of a particle or a sheet is held a little clear.
  const skin = greater(0, 0.5 * world.slop - b.innerRadius)
  const reach = margin + skin
  boundsOf(b, rotation)
  const padding = xyz(splat(reach))
  findParts(mesh, toA.origin + found.lower - padding, toA.origin + found.upper + padding)
  const centre = toA.place(centroidOf(b))
  touches.length = 0
  floors.length = 0
  let gap = reach
  for (let index = 0; index < foundParts.length; index++) {
    gap = lesser(gap, touchFace(mesh, foundParts.at<i32>(index), b, centre, reach))
  }
  const noise: f32 = 0.1 * tolerances.tie + 4e-7 * largestComponent(centre)
  for (let index = 0; index < touches.length; index++) {
    const touch = touchAt(index)
    if (!settleBeneathFloor(mesh, touch, noise) && !touch.settled) touchRim(mesh, touch, b, reach)
    if (mesh.solidBelow && getZ(touch.normal) < -LEVEL) touch.deepest = FAR
  }
  found.gap = greater(0, gap - skin)
  return gatherManifolds(b.kind === GeometryKind.Sphere, skin)
}
