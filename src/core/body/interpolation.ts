// The pose to draw: a blend from a body's present pose towards its previous one, by a lag from 0 to 1.
import { ORIENTATION, POSITION, PREVIOUS_ORIENTATION, PREVIOUS_POSITION } from '../../bridge/body-record'
import type { StateHome } from '../../bridge/heap'
import { originAlong, type PoseHolder } from './origin'

type Numbers = Float32Array | Float64Array | number[]

const orientation = new Float64Array(4)

function blendCentre({ heap: { f64 }, base }: StateHome, lag: number, axis: number): number {
  const now = f64[base + POSITION + axis]
  return now + lag * (f64[base + PREVIOUS_POSITION + axis] - now)
}

/** It is the centre of mass that goes straight. The origin swings round it. */
function blendOrigin(body: PoseHolder, lag: number, axis: number): number {
  if (lag === 0) return originAlong(body, axis)
  const { dimension, settings } = body
  if (dimension.axes === 2) orientation[2] = blendAngle(body, lag)
  else blendQuaternion(body, lag, orientation, 0)
  return blendCentre(body, lag, axis) - dimension.rotateAlong(axis, settings.centerOfMass, orientation, 0)
}

export function blendPosition(body: PoseHolder, lag: number, axis: number): number {
  return body.isOffCentre ? blendOrigin(body, lag, axis) : blendCentre(body, lag, axis)
}

export function blendAngle({ heap: { f64 }, base }: StateHome, lag: number): number {
  const now = f64[base + ORIENTATION + 2]
  return now + lag * (f64[base + PREVIOUS_ORIENTATION + 2] - now)
}

/** The normalised blend, the short way round. Writes four numbers into `target`, from `at` on. */
export function blendQuaternion({ heap: { f64 }, base }: StateHome, lag: number, target: Numbers, at: number): void {
  const now = base + ORIENTATION
  const before = base + PREVIOUS_ORIENTATION
  if (lag === 0) {
    for (let i = 0; i < 4; i++) target[at + i] = f64[now + i]
    return
  }
  let dot = 0
  for (let i = 0; i < 4; i++) dot += f64[now + i] * f64[before + i]
  const back = dot < 0 ? -lag : lag
  const x = (1 - lag) * f64[now] + back * f64[before]
  const y = (1 - lag) * f64[now + 1] + back * f64[before + 1]
  const z = (1 - lag) * f64[now + 2] + back * f64[before + 2]
  const w = (1 - lag) * f64[now + 3] + back * f64[before + 3]
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1)
  target[at] = x * scale
  target[at + 1] = y * scale
  target[at + 2] = z * scale
  target[at + 3] = w * scale
}
