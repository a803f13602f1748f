// The separating axis test for two small hulls, with four axes to a vector.
import { threadScratch } from '../../base/context'
import { List } from '../../base/list'
import {
  abs4,
  choose,
  cross,
  dot,
  getX,
  getY,
  max4,
  maxLane,
  min4,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  vector,
  xyz,
  zero,
} from '../../base/simd'
import { HUGE, TINY } from '../../base/tolerances'
import { axis, AxisKind } from './axis'
import { Frame, toA, toB } from './pose'
import { EdgePacket, Hull } from './records'
import { nearestFractions } from './segments'
import { supportPoint } from './support'
import {
  blockIndices,
  dots,
  heightAbove,
  indexOfMax,
  laneOf,
  laneOfMax,
  storeTransposed,
  unit,
  usedLanes,
} from './vectors'

const scratch = threadScratch<List>()

/**
 * Takes the best of a hull's faces as the axis, if its separation is over `toBeat`. `toOwner` places the other hull.
 */
function tryFaces(owner: Hull, other: Hull, toOwner: Frame, kind: AxisKind, toBeat: f32): void {
  const start = changetype<usize>(other) + other.vertices
  const end = start + ((<usize>other.vertexCount) << 4)
  let best = splat(-HUGE)
  let indices = zero()
  for (let first = 0; first < owner.faceCount; first += 4) {
    const packet = owner.planePacket(first)
    const x = dots(packet.x, packet.y, packet.z, toOwner.x)
    const y = dots(packet.x, packet.y, packet.z, toOwner.y)
    const z = dots(packet.x, packet.y, packet.z, toOwner.z)
    let lowest = splat(HUGE)
    for (let at = start; at < end; at += 16) {
      lowest = min4(lowest, x * v128.load32_splat(at) + y * v128.load32_splat(at, 4) + z * v128.load32_splat(at, 8))
    }
    const separations = lowest + dots(packet.x, packet.y, packet.z, toOwner.origin) - packet.offset
    indices = choose(f32x4.gt(separations, best), blockIndices(first), indices)
    best = max4(best, separations)
  }
  const separation = getX(maxLane(best))
  if (separation > toBeat) setFaceAxis(owner, min(indexOfMax(best, indices), owner.faceCount - 1), kind, separation)
}

/** @inline */
function setFaceAxis(owner: Hull, face: i32, kind: AxisKind, separation: f32): void {
  axis.kind = kind
  axis.first = face
  axis.separation = separation
  axis.normal = kind === AxisKind.FaceOfA ? xyz(owner.plane(face)) : -toA.rotate(owner.plane(face))
}

/** Takes one face as the axis, whatever its separation. */
export function takeFace(owner: Hull, face: i32, other: Hull, kind: AxisKind): void {
  const toOwner = kind === AxisKind.FaceOfA ? toA : toB
  const toOther = kind === AxisKind.FaceOfA ? toB : toA
  const plane = owner.plane(face)
  setFaceAxis(owner, face, kind, heightAbove(plane, toOwner.transform(supportPoint(other, -toOther.rotate(plane)))))
}

/**
 * Tries one edge of A against some packets of B's, in B's frame, and returns the separation that is then to beat.
 *
 * The directions along which an edge is its hull's furthest part form an arc between its faces' normals. Two edges
 * give an axis only if A's arc crosses the opposite of B's. B's arc meets the plane at right angles to A's edge at a
 * weighted mean of its ends, which, unlike a cross product, stays accurate as the edges become parallel.
 */
function tryEdge(a: Hull, halfEdgeIndex: i32, packets: usize, end: usize, toBeat: f32): f32 {
  const halfEdge = a.halfEdge(halfEdgeIndex)
  const start = toB.transform(a.vertex(halfEdge.from))
  const span = toB.rotate(a.vertex(halfEdge.to) - a.vertex(halfEdge.from))
  const intoLeft = cross(toB.rotate(a.plane(halfEdge.left)), span)
  const intoRight = cross(span, toB.rotate(a.plane(halfEdge.right)))
  for (let at = packets; at < end; at += offsetof<EdgePacket>()) {
    const packet = changetype<EdgePacket>(at)
    const left = dots(packet.leftX, packet.leftY, packet.leftZ, span)
    const right = dots(packet.rightX, packet.rightY, packet.rightZ, span)
    const x = packet.leftX * abs4(right) + packet.rightX * abs4(left)
    const y = packet.leftY * abs4(right) + packet.rightY * abs4(left)
    const z = packet.leftZ * abs4(right) + packet.rightZ * abs4(left)
    const withinA = f32x4.ge(min4(dots(x, y, z, intoLeft), dots(x, y, z, intoRight)), zero())
    const squares = x * x + y * y + z * z
    const crosses = v128.and(v128.and(withinA, i32x4.shr_s(v128.xor(left, right), 31)), f32x4.gt(squares, splat(TINY)))
    const partialDot = x * (splatX(start) - packet.startX) + y * (splatY(start) - packet.startY)
    const separations = (partialDot + z * (splatZ(start) - packet.startZ)) / f32x4.sqrt(squares)
    const better = v128.and(crosses, f32x4.gt(separations, splat(toBeat)))
    if (!v128.any_true(better)) continue
    const ranked = choose(better, separations, splat(-HUGE))
    const lane = laneOfMax(ranked)
    toBeat = getX(maxLane(ranked))
    axis.kind = AxisKind.Edges
    axis.first = halfEdgeIndex
    axis.second = load<i32>(at + ((<usize>lane) << 2), offsetof<EdgePacket>('halfEdge'))
    axis.separation = toBeat
    axis.normal = -toA.rotate(unit(vector(laneOf(x, lane), laneOf(y, lane), laneOf(z, lane))))
  }
  return toBeat
}

/**
 * Lists the half-edges of the edges that might beat a separation, and returns their number. No axis clears the other
 * hull by more than it clears a ball inside that hull, which rules out most edges. `needed` is the separation plus the
 * ball's radius.
 */
function listCandidateEdges(hull: Hull, centre: v128, needed: f32, halfEdges: usize): i32 {
  let count = 0
  for (let first = 0; first < hull.edgeCount; first += 4) {
    const packet = hull.edgePacket(first)
    const x = splatX(centre) - packet.startX
    const y = splatY(centre) - packet.startY
    const z = splatZ(centre) - packet.startZ
    const aboveLeft = x * packet.leftX + y * packet.leftY + z * packet.leftZ
    const aboveRight = x * packet.rightX + y * packet.rightY + z * packet.rightZ
    const mayWin = f32x4.ge(max4(aboveLeft, aboveRight), min4(splat(needed), scale(packet.cosHalfAngle, needed)))
    const bits = i32x4.bitmask(mayWin) & usedLanes(hull.edgeCount - first)
    v128.store32_lane(halfEdges + ((<usize>count) << 2), packet.halfEdge, 0)
    count += bits & 1
    v128.store32_lane(halfEdges + ((<usize>count) << 2), packet.halfEdge, 1)
    count += (bits >> 1) & 1
    v128.store32_lane(halfEdges + ((<usize>count) << 2), packet.halfEdge, 2)
    count += (bits >> 2) & 1
    v128.store32_lane(halfEdges + ((<usize>count) << 2), packet.halfEdge, 3)
    count += bits >> 3
  }
  return count
}

/** Fills the fields of a packet that `tryEdge` reads, from four half-edge indices. @inline */
function gatherEdges(hull: Hull, halfEdges: usize, packet: usize): void {
  const p = hull.halfEdge(load<i32>(halfEdges))
  const q = hull.halfEdge(load<i32>(halfEdges, 4))
  const r = hull.halfEdge(load<i32>(halfEdges, 8))
  const s = hull.halfEdge(load<i32>(halfEdges, 12))
  const left = packet + offsetof<EdgePacket>('leftX')
  const right = packet + offsetof<EdgePacket>('rightX')
  const start = packet + offsetof<EdgePacket>('startX')
  storeTransposed(left, hull.plane(p.left), hull.plane(q.left), hull.plane(r.left), hull.plane(s.left))
  storeTransposed(right, hull.plane(p.right), hull.plane(q.right), hull.plane(r.right), hull.plane(s.right))
  storeTransposed(start, hull.vertex(p.from), hull.vertex(q.from), hull.vertex(r.from), hull.vertex(s.from))
  changetype<EdgePacket>(packet).halfEdge = v128.load(halfEdges)
}

/** @inline */
function tryEdges(a: Hull, b: Hull, toBeat: f32): void {
  const listBytes = <usize>(max(a.edgeCount, b.edgeCount) + 4) * 4
  const packetBytes = <usize>((b.edgeCount + 3) >> 2) * offsetof<EdgePacket>()
  const packets = scratch.reserve(packetBytes + listBytes)
  const halfEdges = packets + packetBytes
  const countB = listCandidateEdges(b, toB.transform(a.centroid), toBeat + a.innerRadius, halfEdges)
  v128.store(halfEdges + ((<usize>countB) << 2), v128.load32_splat(halfEdges))
  let end = packets
  for (let first = 0; first < countB; first += 4) {
    gatherEdges(b, halfEdges + ((<usize>first) << 2), end)
    end += offsetof<EdgePacket>()
  }
  const countA = listCandidateEdges(a, toA.transform(b.centroid), toBeat + b.innerRadius, halfEdges)
  for (let index = 0; index < countA; index++) {
    toBeat = tryEdge(a, load<i32>(halfEdges + ((<usize>index) << 2)), packets, end, toBeat)
  }
}

/** Sets the point of an `Edges` axis, and says whether the edges pass each other short of their ends. */
export function locateCrossing(a: Hull, b: Hull): bool {
  const halfEdgeA = a.halfEdge(axis.first)
  const halfEdgeB = b.halfEdge(axis.second)
  const start = a.vertex(halfEdgeA.from)
  const span = a.vertex(halfEdgeA.to) - start
  const spanB = toA.rotate(b.vertex(halfEdgeB.to) - b.vertex(halfEdgeB.from))
  const fractions = nearestFractions(span, spanB, toA.transform(b.vertex(halfEdgeB.from)) - start)
  axis.point = start + span * splatX(fractions)
  const inside = fractions * (splat(1) - fractions)
  return getX(inside) > 0 && getY(inside) > 0
}

/** Takes two edges as the axis if they still give one, and says whether they do. */
export function takeEdges(a: Hull, first: i32, b: Hull, second: i32): bool {
  const halfEdgeA = a.halfEdge(first)
  const halfEdgeB = b.halfEdge(second)
  const start = a.vertex(halfEdgeA.from)
  const span = a.vertex(halfEdgeA.to) - start
  const left = toA.rotate(b.plane(halfEdgeB.left))
  const right = toA.rotate(b.plane(halfEdgeB.right))
  const outward = scale(left, abs(dot(right, span))) + scale(right, abs(dot(left, span)))
  if (!(dot(left, span) * dot(right, span) < 0 && dot(outward, outward) > TINY)) return false
  const sideways = cross(span, outward)
  if (dot(sideways, a.plane(halfEdgeA.left)) < 0 || dot(sideways, a.plane(halfEdgeA.right)) > 0) return false
  axis.kind = AxisKind.Edges
  axis.first = first
  axis.second = second
  axis.normal = -unit(outward)
  axis.separation = dot(axis.normal, toA.transform(b.vertex(halfEdgeB.from)) - start)
  return true
}

/** A's faces go before B's, and those before edges, unless beaten by `tieMargin`. Stops once past `limit`. */
export function searchAxes(a: Hull, b: Hull, limit: f32, tieMargin: f32): void {
  setFaceAxis(a, 0, AxisKind.FaceOfA, -HUGE)
  tryFaces(a, b, toA, AxisKind.FaceOfA, -HUGE)
  if (axis.separation > limit) return
  tryFaces(b, a, toB, AxisKind.FaceOfB, axis.separation + tieMargin)
  if (axis.separation > limit) return
  tryEdges(a, b, axis.separation + tieMargin)
}
