// Reading a hull, and searching its edges four at a time.
// @inline-all
import { Geometry } from '../../base/records/geometry'
import { choose, getX, max4, maxLane, min4, splat, splatX, splatY, vector, zero, zipLow } from '../../base/simd'
import { Hull, VertexPacket } from './records'

export function dot2(a: v128, b: v128): f32 {
  const product = a * b
  return getX(product + splatY(product))
}

export function centroidOf(shape: Geometry): v128 {
  return vector(changetype<Hull>(shape).centroidX, changetype<Hull>(shape).centroidY, 0)
}

/** The record that holds the vertex `first`, a multiple of four. */
export function vertexPacketAt(hull: Hull, first: i32): VertexPacket {
  return changetype<VertexPacket>(changetype<usize>(hull) + offsetof<Hull>() + ((<usize>first) << 4))
}

function laneOf(hull: Hull, index: i32): usize {
  assert(<u32>index < <u32>hull.count)
  return changetype<usize>(vertexPacketAt(hull, index & ~3)) + ((<usize>(index & 3)) << 2)
}

export function vertexOf(hull: Hull, index: i32): v128 {
  const lane = laneOf(hull, index)
  return zipLow(v128.load32_zero(lane), v128.load32_zero(lane, 16))
}

/** The far end of the edge that starts at vertex `index`. */
export function vertexAfter(hull: Hull, index: i32): v128 {
  return vertexOf(hull, (index + 1) & ((index + 1 - hull.count) >> 31))
}

export function normalOf(hull: Hull, index: i32): v128 {
  const lane = laneOf(hull, index)
  return zipLow(v128.load32_zero(lane, 32), v128.load32_zero(lane, 48))
}

// A search keeps each lane's best score and the `first` at which it met it. Its result is (score, index).

export function noScore(): v128 {
  return splat(-Infinity)
}

/** Ties go to the lowest index, so the copies that fill the last record never win. */
export function winner(scores: v128, firsts: v128): v128 {
  const best = maxLane(scores)
  const indices = v128.or(v128.or(firsts, i32x4(0, 1, 2, 3)), f32x4.ne(scores, best))
  const halves = i32x4.min_u(indices, v128.shuffle<u32>(indices, indices, 2, 3, 0, 1))
  return zipLow(best, i32x4.min_u(halves, splatY(halves)))
}

export function scoreOf(result: v128): f32 {
  return getX(result)
}

export function indexOf(result: v128): i32 {
  return i32x4.extract_lane(result, 1)
}

/** The edge whose normal points most nearly against a direction. It holds the vertex that is furthest that way. */
export function edgeAgainst(hull: Hull, direction: v128): i32 {
  const x = -splatX(direction)
  const y = -splatY(direction)
  let scores = noScore()
  let firsts = zero()
  for (let first = 0; first < hull.count; first += 4) {
    const packet = vertexPacketAt(hull, first)
    const score = packet.normalX * x + packet.normalY * y
    firsts = choose(f32x4.gt(score, scores), i32x4.splat(first), firsts)
    scores = max4(scores, score)
  }
  return indexOf(winner(scores, firsts))
}

/** The edge that a point is furthest in front of, and how far. */
export function edgeBefore(hull: Hull, point: v128): v128 {
  const x = splatX(point)
  const y = splatY(point)
  let scores = noScore()
  let firsts = zero()
  for (let first = 0; first < hull.count; first += 4) {
    const packet = vertexPacketAt(hull, first)
    const score = packet.normalX * (x - packet.x) + packet.normalY * (y - packet.y)
    firsts = choose(f32x4.gt(score, scores), i32x4.splat(first), firsts)
    scores = max4(scores, score)
  }
  return winner(scores, firsts)
}

/** One vertex's height along each of four axes. */
function heights(lane: usize, axisX: v128, axisY: v128): v128 {
  return axisX * v128.load32_splat(lane) + axisY * v128.load32_splat(lane, 16)
}

/** The edge of `hull` that all of `other` is furthest in front of, and how far. The pose is that of `other`. */
export function separatingEdge(hull: Hull, other: Hull, rotation: v128, translation: v128): v128 {
  const cosine = splatX(rotation)
  const sine = splatY(rotation)
  const start = changetype<usize>(vertexPacketAt(other, 0))
  const end = changetype<usize>(vertexPacketAt(other, other.count))
  let scores = noScore()
  let firsts = zero()
  for (let first = 0; first < hull.count; first += 4) {
    const packet = vertexPacketAt(hull, first)
    // Turning four axes into the other's frame is cheaper than bringing each of its vertices into this one.
    const axisX = cosine * packet.normalX + sine * packet.normalY
    const axisY = cosine * packet.normalY - sine * packet.normalX
    let lowest = splat(Infinity)
    for (let at = start; at < end; at += offsetof<VertexPacket>()) {
      const front = min4(heights(at, axisX, axisY), heights(at + 4, axisX, axisY))
      const back = min4(heights(at + 8, axisX, axisY), heights(at + 12, axisX, axisY))
      lowest = min4(lowest, min4(front, back))
    }
    const score =
      lowest + packet.normalX * (splatX(translation) - packet.x) + packet.normalY * (splatY(translation) - packet.y)
    firsts = choose(f32x4.gt(score, scores), i32x4.splat(first), firsts)
    scores = max4(scores, score)
  }
  return winner(scores, firsts)
}
