// Contact between a mesh and a convex shape.
//
// Each triangle first gets the points of the shape that lie over it. Only where those do not tell the whole story are
// its edges and corners tried, and they count only if the mesh really turns away there. So a seam is never felt.
import { threadScratch } from '../../base/context'
import { found, foundParts } from '../../base/geometry-results'
import { List } from '../../base/list'
import { pierces } from '../../base/piercing'
import { Geometry } from '../../base/records/geometry'
import { world } from '../../base/records/world'
import {
  choose,
  cross,
  dot,
  getX,
  getZ,
  maxF32,
  maxLane,
  minF32,
  scale,
  splat,
  splatX,
  splatY,
  xyz,
} from '../../base/simd'
import { FACE_WIDENING, HUGE, LEVEL_SLOPE, SAME_NORMAL_3D, SEPARATION_ROUNDING } from '../../base/tolerances'
import { sumEach } from '../../base/wide'
import { isActiveFeature } from './active-features'
import { axis, AxisKind } from './axis'
import { boundsOf } from './bounds'
import { addCandidate, candidates, contactPoint } from './candidates'
import { clipHull, clipRound } from './clip'
import { GeometryKind } from './codes'
import { addPointsAlongAxis, findAxis, searchExactly } from './convex'
import { addPointsOverPlane } from './half-space'
import { findParts, planeThrough, solidSideOf, triangleOf } from './mesh'
import { toA, tolerances } from './pose'
import { Hull, isSmooth, Mesh } from './records'
import { clipSmoothToFace } from './smooth-points'
import { centroidOf, supportAgainst } from './support'
import {
  claimCandidates,
  gatherManifolds,
  TriangleContact,
  triangleContactAt,
  triangleContacts,
} from './triangle-contacts'
import { heightAbove, maxAbsComponent, planeOf, planeOffset, unit } from './vectors'

const MAX_FLOORS: i32 = 4

/** Indices of contacts with different planes, each of which has the whole shape above it. */
const floors = threadScratch<List>()

/** @inline */
function isWithinOutline(point: v128, p: v128, q: v128, r: v128, up: f32): bool {
  const inside = minF32(up * getZ(cross(q - p, point - p)), up * getZ(cross(r - q, point - q)))
  return minF32(inside, up * getZ(cross(p - r, point - r))) >= 0
}

/** @inline */
function clipToFace(a: Hull, face: i32, b: Geometry, margin: f32): void {
  if (isSmooth(b)) clipSmoothToFace(a, face, b, margin)
  else if (b.kind < GeometryKind.Box) clipRound(a, face, b, margin)
  else clipHull(a, face, changetype<Hull>(b), false, margin)
}

/** @inline */
function noteFloor(contact: TriangleContact): void {
  for (let index = 0; index < floors.length; index++) {
    const floor = triangleContactAt(floors.at<i32>(index))
    if (
      dot(floor.plane, contact.plane) > 1 - LEVEL_SLOPE * LEVEL_SLOPE &&
      floor.clearance < contact.clearance + tolerances.tie
    )
      return
  }
  if (floors.length < MAX_FLOORS) floors.push<i32>(triangleContacts.length - 1)
}

/**
 * How far a shape is held clear of a mesh. Its centre tells which side of a triangle it is on, so a particle or a sheet
 * needs some room to sink into.
 * @inline
 */
export function skinOf(b: Geometry): f32 {
  return maxF32(0, world.slop - 2.5 * b.innerRadius)
}

/** How far a shape can sink into a triangle and leave no doubt about which side it came from. @inline */
function safeDepth(b: Geometry): f32 {
  return 0.25 * b.innerRadius
}

/** How far the shape is beyond a point, along a unit direction. */
function separationBeyond(point: v128, direction: v128, b: Geometry): f32 {
  if (b.kind === GeometryKind.Sphere) return dot(toA.origin - point, direction) - b.convexRadius
  return dot(supportAgainst(b, direction) - point, direction) - b.convexRadius
}

/**
 * Of a triangle's three sides, the one that a point is furthest outside: the plane parallel to it through the point.
 * @inline
 */
function furthestSide(point: v128, p: v128, q: v128, r: v128, front: v128): v128 {
  const first = cross(q - p, front)
  const second = cross(r - q, front)
  const third = -first - second
  const lengths = f32x4.sqrt(sumEach(first * first, second * second, third * third, splat(1)))
  const products = sumEach(first * (point - p), second * (point - q), third * (point - r), splat(-HUGE))
  const distances = products / lengths
  const best = maxLane(distances)
  const isBest = f32x4.eq(distances, best)
  const outward = choose(splatX(isBest), first, choose(splatY(isBest), second, third))
  return planeOf(unit(outward), getX(best))
}

/** Makes a contact with a triangle whose plane is near, with the points that lie over it. Returns a least distance. */
function collideFace(mesh: Mesh, index: i32, b: Geometry, centre: v128, margin: f32, solidSide: f32): f32 {
  const p = mesh.corner(index, 0)
  const q = mesh.corner(index, 1)
  const r = mesh.corner(index, 2)
  const front = planeThrough(p, q, r)
  const behind = heightAbove(front, centre) < 0
  const buried = behind && solidSide !== 0 && isWithinOutline(centre, p, q, r, solidSide)
  const side = behind && !buried ? 1 : 0
  const plane = side ? -front : front
  const clearance = separationBeyond(p, xyz(plane), b)
  if (!(clearance <= margin)) return clearance

  // Most triangles that are not under the shape's centre are ruled out by an axis through their nearest side.
  const rim = furthestSide(centre, p, q, r, front)
  const outside = planeOffset(rim)
  let sideways = -HUGE
  if (outside > FACE_WIDENING * tolerances.tie && !buried) {
    const offset = xyz(scale(rim, outside) + scale(front, heightAbove(front, centre)))
    const separation = separationBeyond(centre - offset, unit(offset), b)
    if (separation > margin) return separation
    sideways = b.kind === GeometryKind.Sphere ? 0 : separationBeyond(centre - offset, xyz(rim), b)
    if (sideways > margin) return sideways
  }

  const first = candidates.length
  if (buried || (b.kind === GeometryKind.Sphere && sideways < 0)) addPointsOverPlane(plane, b, margin)
  else if (b.kind !== GeometryKind.Sphere && sideways < tolerances.tie) {
    clipToFace(triangleOf(p, q, r, front), side, b, margin)
  }
  const contact = changetype<TriangleContact>(triangleContacts.append(offsetof<TriangleContact>()))
  contact.plane = plane
  contact.normal = xyz(plane)
  contact.triangle = index
  contact.side = side
  contact.clearance = clearance
  claimCandidates(contact, first)
  const resting = clearance > -safeDepth(b)
  const lowestIsOver = contact.deepest <= clearance + tolerances.tie
  contact.isUnderCentre = i32(sideways === -HUGE)
  contact.settled = i32(buried || (lowestIsOver && (resting || b.kind === GeometryKind.Sphere)))
  if (resting && contact.deepest <= clearance + 0.5 * tolerances.shallow) noteFloor(contact)
  return 0
}

/** The height of a triangle's highest corner above a plane. */
function topOf(mesh: Mesh, triangle: i32, plane: v128): f32 {
  const top = maxF32(dot(plane, mesh.corner(triangle, 0)), dot(plane, mesh.corner(triangle, 1)))
  return maxF32(top, dot(plane, mesh.corner(triangle, 2))) - planeOffset(plane)
}

/**
 * Settles a triangle that is nowhere above some floor, and says whether it is. The floor keeps the shape from its
 * edges. If it faces the floor's underside, as the inside of a table's rim does, it is out of reach altogether.
 * @inline
 */
function settleBeneathFloor(mesh: Mesh, contact: TriangleContact, b: Geometry, noise: f32): bool {
  let beneath = false
  for (let index = 0; index < floors.length; index++) {
    const floor = triangleContactAt(floors.at<i32>(index))
    if (floor === contact || topOf(mesh, contact.triangle, floor.plane) > noise) continue
    const hidden =
      dot(floor.plane, contact.plane) < SAME_NORMAL_3D && topOf(mesh, floor.triangle, contact.plane) > tolerances.tie
    const tooDeep = contact.deepest < floor.clearance - minF32(tolerances.shallow, safeDepth(b) + noise)
    if (hidden || (tooDeep && !contact.settled)) contact.deepest = HUGE
    beneath = true
  }
  return beneath
}

/** Tries the edges and corners of a triangle that the shape's lowest point is not over. */
function collideRim(mesh: Mesh, contact: TriangleContact, b: Geometry, margin: f32): void {
  const index = contact.triangle
  const front = contact.side ? -contact.plane : contact.plane
  const triangle: Hull = triangleOf(mesh.corner(index, 0), mesh.corner(index, 1), mesh.corner(index, 2), front)
  findAxis(triangle, b, margin, tolerances.tie)
  const separation = axis.separation
  if (!(separation <= margin)) {
    contact.deepest = HUGE
    return
  }
  // A long, thin shape can have its centre behind the plane of a triangle whose edge it lies on.
  if (!contact.isUnderCentre && dot(axis.normal, contact.plane) < 0) contact.deepest = HUGE
  const flat = axis.kind === AxisKind.FaceOfA || dot(axis.normal, contact.plane) > 1 - LEVEL_SLOPE * LEVEL_SLOPE
  if (flat && contact.deepest < HUGE) return
  // A face axis without points says little, so it is judged by the axis that replaces it.
  if (flat || isActiveFeature(mesh, index, axis.normal)) {
    const first = candidates.length
    const judged = axis.normal
    addPointsAlongAxis(triangle, b, margin)
    const unchanged = !flat && dot(judged, axis.normal) > 1 - LEVEL_SLOPE * LEVEL_SLOPE
    if (candidates.length > first && (unchanged || isActiveFeature(mesh, index, axis.normal))) {
      contact.normal = axis.normal
      claimCandidates(contact, first)
      return
    }
  }
  // Points much deeper than the overlap belong to a part of the shape that has gone round the triangle. One whose centre
  // is over the triangle cannot have: being convex, it has gone through.
  const least: f32 = 2 * minF32(separation, 0) - minF32(4 * tolerances.tie, safeDepth(b))
  if (!contact.isUnderCentre && contact.deepest < least) contact.deepest = HUGE
  if (contact.deepest < HUGE || !pierces(b, separation)) return
  const first = candidates.length
  searchExactly(triangle, b, margin)
  addCandidate(contactPoint(axis.point, contact.normal, separation))
  claimCandidates(contact, first)
}

export function collideMesh(mesh: Mesh, b: Geometry, rotation: v128, margin: f32): i32 {
  const skin = skinOf(b)
  const skinMargin = margin + skin
  boundsOf(b, rotation)
  const padding = xyz(splat(skinMargin))
  const lower = toA.origin + found.lower - padding
  const upper = toA.origin + found.upper + padding
  const solidSide = solidSideOf(mesh, lower, upper)
  findParts(mesh, lower, upper)
  const centre = toA.transform(centroidOf(b))
  triangleContacts.length = 0
  floors.length = 0
  let separation = skinMargin
  for (let index = 0; index < foundParts.length; index++) {
    separation = minF32(separation, collideFace(mesh, foundParts.at<i32>(index), b, centre, skinMargin, solidSide))
  }
  const noise: f32 = 0.1 * tolerances.tie + SEPARATION_ROUNDING * maxAbsComponent(centre)
  for (let index = 0; index < triangleContacts.length; index++) {
    const contact = triangleContactAt(index)
    if (!settleBeneathFloor(mesh, contact, b, noise) && !contact.settled) collideRim(mesh, contact, b, skinMargin)
    if (solidSide * getZ(contact.normal) < -LEVEL_SLOPE) contact.deepest = HUGE
  }
  found.separation = maxF32(0, separation - skin)
  return gatherManifolds(b.kind === GeometryKind.Sphere, skin)
}
