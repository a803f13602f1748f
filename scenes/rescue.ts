// Bringing back what has fallen off its scene, or is stuck in it.
import type { AnyBody } from './scene'

/** Gives a function that brings a body back to its present pose, at rest. With a place, it comes back there. */
export function wayBack(body: AnyBody): (place?: AnyBody['position']) => void {
  const start = body.position.clone()
  const turn = 'quaternion' in body ? { quaternion: body.quaternion.clone() } : { angle: body.angle }
  const angularVelocity = 'quaternion' in body ? { x: 0, y: 0, z: 0 } : 0
  return (position = start) => {
    Object.assign(body, turn, { position, angularVelocity })
    body.velocity.setZero()
  }
}

/**
 * Gives a function to call after each step, with the height of the ground at the car. A car that has been dragged off its terrain,
 * or left on its roof or its side, starts again.
 */
export function towTruck(chassis: AnyBody, wheels: AnyBody[]): (groundHeight: number) => void {
  const waysBack = [chassis, ...wheels].map(wayBack)
  return (groundHeight) => {
    const height = chassis.position.y - groundHeight
    const isOverturned = chassis.vectorToWorldFrame({ x: 0, y: 1, z: 0 }).y < 0.3
    const isStuck = isOverturned && height < 1.5 && chassis.velocity.length() < 0.1
    if (isStuck || height < -5) for (const bringBack of waysBack) bringBack()
  }
}
