// A body's state has the position x of its centre of mass, as the kernel needs it. Users see the origin, x − R c, where R is
// the body's rotation and c its `centerOfMass`. The vector R c is called its arm.
import { copyState, STATE_LENGTH } from '../../bridge/body-record'
import { ORIENTATION, POSITION, PREVIOUS_ORIENTATION, PREVIOUS_POSITION } from '../../bridge/body-record'
import { Heap, type StateHome } from '../../bridge/heap'
import type { Dimension } from '../dimension'
import { type BodySettings, Edit } from './settings'

/** Where one of a body's two poses lies in its state. */
export interface Pose {
  readonly position: number
  readonly orientation: number
}

export const PRESENT: Pose = { position: POSITION, orientation: ORIENTATION }
export const PREVIOUS: Pose = { position: PREVIOUS_POSITION, orientation: PREVIOUS_ORIENTATION }

export interface PoseHolder {
  readonly heap: Heap
  readonly base: number
  readonly isOffCentre: boolean
  readonly dimension: Dimension
  readonly settings: BodySettings
  mark(edits: number): void
}

const AXES = [0, 1, 2]

/** From the origin to the centre of mass, along one of the world's axes. */
export function armAlong(body: PoseHolder, axis: number, pose = PRESENT): number {
  if (!body.isOffCentre) return 0
  return body.dimension.rotateAlong(axis, body.settings.centerOfMass, body.heap.f64, body.base + pose.orientation)
}

export function armOf(body: PoseHolder): number[] {
  return AXES.map((axis) => armAlong(body, axis))
}

/** Adding the arm and taking it away rounds. So the answer is what was written, for as long as that gives the centre. */
export function originAlong(body: PoseHolder, axis: number, pose = PRESENT): number {
  const centre = body.heap.f64[body.base + pose.position + axis]
  if (!body.isOffCentre) return centre
  const arm = armAlong(body, axis, pose)
  const { writtenOrigin, writtenPreviousOrigin } = body.settings
  if (pose === PREVIOUS && writtenPreviousOrigin[axis] + arm === centre) return writtenPreviousOrigin[axis]
  return writtenOrigin[axis] + arm === centre ? writtenOrigin[axis] : centre - arm
}

export function originOf(body: PoseHolder, pose = PRESENT): number[] {
  return AXES.map((axis) => originAlong(body, axis, pose))
}

const shown: StateHome = { heap: new Heap(new ArrayBuffer(STATE_LENGTH * Float64Array.BYTES_PER_ELEMENT)), base: 0 }

/** Its state with the origin for its position, as a saved world has it. Only to be read, and only until the next call. */
export function shownStateOf(body: PoseHolder): StateHome {
  if (!body.isOffCentre) return body
  copyState(body.heap, body.base, shown.heap, shown.base)
  shown.heap.f64.set(originOf(body), POSITION)
  return shown
}

/** Puts the centre of mass where it has to be for this origin. The caller marks the pose as edited. */
export function placeOrigin(body: PoseHolder, origin: readonly number[], pose = PRESENT): void {
  const { heap, base, settings } = body
  if (body.isOffCentre) {
    settings.writtenPreviousOrigin = pose === PREVIOUS ? origin : originOf(body, PREVIOUS)
    if (pose === PRESENT) settings.writtenOrigin = origin
    body.mark(Edit.Bookkeeping)
  }
  for (const axis of AXES) heap.f64[base + pose.position + axis] = origin[axis] + armAlong(body, axis, pose)
}

/** Writes the origin of a pose, or its orientation from a slot on. The body turns about its origin. */
export function writePose(body: PoseHolder, pose: Pose, slot: number, values: readonly number[]): void {
  if (slot === pose.position) return placeOrigin(body, values, pose)
  const origin = originOf(body, pose)
  body.heap.f64.set(values, body.base + slot)
  placeOrigin(body, origin, pose)
}
