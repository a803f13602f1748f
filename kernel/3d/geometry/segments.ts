import { dot, getX, scale, splat } from '../../base/simd'
import { PARALLEL_SEGMENTS, TINY } from '../../base/tolerances'
import { addCandidate, contactPoint } from './candidates'
import { clampToUnit } from './vectors'

/** @inline */
function clamped(fraction: f32): f32 {
  return getX(clampToUnit(splat(fraction)))
}

/** How far along a segment its nearest point to `offset` is, from 0 to 1. The offset is from its start. @inline */
export function nearestFraction(span: v128, offset: v128): f32 {
  return clamped(dot(offset, span) / (dot(span, span) + TINY))
}

/**
 * The nearest points of two segments, as fractions of A's in lane x and of B's in lane y. `offset` is between their
 * starts.
 */
export function nearestFractions(spanA: v128, spanB: v128, offset: v128): v128 {
  // Seen along B, that segment is a point.
  const acrossB = spanA - scale(spanB, dot(spanA, spanB) / (dot(spanB, spanB) + TINY))
  const onLine = nearestFraction(acrossB, offset - scale(spanB, dot(offset, spanB) / (dot(spanB, spanB) + TINY)))
  const alongB = nearestFraction(spanB, scale(spanA, onLine) - offset)
  return f32x4(nearestFraction(spanA, offset + scale(spanB, alongB)), alongB, 0, 0)
}

/** If two rounded segments lie side by side, adds a contact point at each end of the stretch that they share. */
export function clipSideBySide(
  startA: v128,
  spanA: v128,
  radiusA: f32,
  startB: v128,
  spanB: v128,
  radiusB: f32,
  normal: v128,
  margin: f32,
): void {
  const squareA = dot(spanA, spanA)
  const shared = dot(spanA, spanB)
  const rise = dot(spanA, normal)
  if (
    shared * shared <= PARALLEL_SEGMENTS * squareA * dot(spanB, spanB) ||
    rise * rise > (1 - PARALLEL_SEGMENTS) * squareA
  )
    return
  const before = dot(startA - startB, spanA)
  const from = clamped(before / shared)
  const to = clamped((before + squareA) / shared)
  if (from === to) return
  for (let end = 0; end < 2; end++) {
    const onB = startB + scale(spanB, end ? to : from)
    const onA = startA + scale(spanA, nearestFraction(spanA, onB - startA))
    const apart = onB - onA
    const height = dot(apart, normal)
    // An end that has swung aside is further off than its height says, and soon no longer in the way.
    if (height * height < PARALLEL_SEGMENTS * dot(apart, apart)) continue
    const separation = copysign<f32>(sqrt<f32>(dot(apart, apart)), height) - radiusA - radiusB
    if (separation <= margin) addCandidate(contactPoint(onA + scale(normal, radiusA), normal, separation))
  }
}
