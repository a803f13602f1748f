// Vector algebra on four constraints at once, for the contacts and the point constraints.
// @inline-all
import { Body } from '../base/records/body'
import { joinHigh, joinLow, zero, zipHigh, zipLow } from '../base/simd'
import { bodyInLane, gather, laneAt, scatter, transposeInto, Wide } from '../base/wide'
import { ANGULAR_VELOCITY } from './motion'

export function wideDot(a: Wide, b: Wide): v128 {
  return a.x * b.x + a.y * b.y + a.z * b.z
}

export function dotWith(a: Wide, x: v128, y: v128, z: v128): v128 {
  return a.x * x + a.y * y + a.z * z
}

/** `out` must be neither operand. */
export function wideCross(out: Wide, a: Wide, b: Wide): void {
  out.x = a.y * b.z - a.z * b.y
  out.y = a.z * b.x - a.x * b.z
  out.z = a.x * b.y - a.y * b.x
}

export function setWide(out: Wide, x: v128, y: v128, z: v128): void {
  out.x = x
  out.y = y
  out.z = z
}

export function addScaled(out: Wide, a: Wide, factor: v128): void {
  setWide(out, out.x + a.x * factor, out.y + a.y * factor, out.z + a.z * factor)
}

/** Vectors in a row have no `w` of their own. */
export const PACKED_WIDE_BYTES: usize = offsetof<Wide>('w')

/** One of a row of vectors. */
export function wideAt(address: usize, index: i32): Wide {
  return changetype<Wide>(address + <usize>index * PACKED_WIDE_BYTES)
}

/** Multiplies by a symmetric matrix, stored as its diagonal and then its (xy, yz, zx). */
export function multiplySymmetric(out: Wide, matrix: usize, x: v128, y: v128, z: v128): void {
  const diagonal = wideAt(matrix, 0)
  const products = wideAt(matrix, 1)
  out.x = diagonal.x * x + products.x * y + products.z * z
  out.y = products.x * x + diagonal.y * y + products.y * z
  out.z = products.z * x + products.y * y + diagonal.z * z
}

/** Writes the 96 bytes of four bodies' inverse inertia, and spoils the next 16. */
export function gatherInverseInertia(matrix: usize, bodies: usize): void {
  gather(wideAt(matrix, 0), bodies, offsetof<Body>('inverseInertia'))
  gather(wideAt(matrix, 1), bodies, offsetof<Body>('inverseProducts'))
}

/** One lane's two inverse masses, and those of a whole batch. */
const LANE_MASSES_BYTES: usize = 32
export const INVERSE_MASSES_BYTES: usize = 4 * LANE_MASSES_BYTES

/** Copies each lane's two inverse masses, A then B. */
export function copyInverseMasses(inverseMasses: usize, bodiesA: usize, bodiesB: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    v128.store(inverseMasses + <usize>lane * LANE_MASSES_BYTES, bodyInLane(bodiesA, lane).inverseMass)
    v128.store(inverseMasses + <usize>lane * LANE_MASSES_BYTES, bodyInLane(bodiesB, lane).inverseMass, 16)
  }
}

function summedInverseMass(inverseMasses: usize, lane: i32): v128 {
  return (
    v128.load(inverseMasses + <usize>lane * LANE_MASSES_BYTES) +
    v128.load(inverseMasses + <usize>lane * LANE_MASSES_BYTES, 16)
  )
}

export function gatherSummedInverseMasses(out: Wide, inverseMasses: usize): void {
  transposeInto(
    out,
    summedInverseMass(inverseMasses, 0),
    summedInverseMass(inverseMasses, 1),
    summedInverseMass(inverseMasses, 2),
    summedInverseMass(inverseMasses, 3),
  )
}

export function scatterAngularVelocity(sinks: usize, angularVelocity: Wide): void {
  scatter(sinks, ANGULAR_VELOCITY, angularVelocity.x, angularVelocity.y, angularVelocity.z, zero())
}

/** B's vector less A's, `offset` bytes into the states of one lane. */
export function relativeIn(statesA: usize, statesB: usize, lane: i32, offset: usize): v128 {
  return v128.load(laneAt(statesB, lane) + offset) - v128.load(laneAt(statesA, lane) + offset)
}

function pushLane(statesA: usize, statesB: usize, inverseMasses: usize, lane: i32, impulse: v128): void {
  const a = laneAt(statesA, lane)
  const b = laneAt(statesB, lane)
  v128.store(a, v128.load(a) - impulse * v128.load(inverseMasses + <usize>lane * LANE_MASSES_BYTES))
  v128.store(b, v128.load(b) + impulse * v128.load(inverseMasses + <usize>lane * LANE_MASSES_BYTES, 16))
}

/** Applies a linear impulse to each B and its opposite to each A. One transpose serves both. */
export function applyLinear(statesA: usize, statesB: usize, inverseMasses: usize, x: v128, y: v128, z: v128): void {
  const lowXY = zipLow(x, y)
  const lowZ = zipLow(z, zero())
  const highXY = zipHigh(x, y)
  const highZ = zipHigh(z, zero())
  pushLane(statesA, statesB, inverseMasses, 0, joinLow(lowXY, lowZ))
  pushLane(statesA, statesB, inverseMasses, 1, joinHigh(lowXY, lowZ))
  pushLane(statesA, statesB, inverseMasses, 2, joinLow(highXY, highZ))
  pushLane(statesA, statesB, inverseMasses, 3, joinHigh(highXY, highZ))
}
