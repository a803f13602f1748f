import { BodyEdit, BodyType } from '../../bridge/generated/layout'
import type { Material } from '../materials/material'
import type { Inertia } from './mass-distribution'
import { detached } from './shape-changes'
import { ORIGIN, type SubShape } from './sub-shape'

/** Edits that the kernel does not see as such. They continue `BodyEdit`. */
export const enum Edit {
  KernelBits = 255,
  /** The colliders may no longer match the shapes. */
  Colliders = 256,
  /** The user has had the shape arrays, and may have edited them. */
  Arrays = 512,
  /** A setting that only snapshots need to know of. */
  Bookkeeping = 1024,
  /** The centre of mass has moved within the body, and the anchors of its joints are measured from that. */
  Centre = 2048,
  /** It has been parked, or was parked when it was edited. */
  Parking = 4096,
  /** No query has seen its latest pose, type or filter: see `sync/stand-ins.ts`. */
  UnseenBody = 8192,
  /** Likewise for its shapes as a whole, and for single ones or its arrays. */
  UnseenShapes = 16384,
  UnseenChanges = 32768,
}

export const UNSEEN_EDITS = Edit.UnseenBody | Edit.UnseenShapes | Edit.UnseenChanges

/** What queries have to be shown of some edits. */
export function unseenOf(edits: number): number {
  return (
    (edits & (BodyEdit.Pose | BodyEdit.Type | BodyEdit.Filter) ? Edit.UnseenBody : 0) |
    (edits & Edit.Colliders ? Edit.UnseenShapes : 0) |
    (edits & Edit.Arrays ? Edit.UnseenChanges : 0)
  )
}

/** The edits that leave a body's settings and colliders as they are. */
export const STATE_EDITS =
  BodyEdit.Pose | BodyEdit.Rounding | BodyEdit.Motion | BodyEdit.Wake | BodyEdit.Sleep | Edit.Arrays | UNSEEN_EDITS

/** All that a user has set on a body, but for its state. Copy it with `copySettings`. */
export interface BodySettings {
  type: number
  /** The type was not given, so it is dynamic with a mass and static without. */
  typeFollowsMass: boolean
  mass: number
  /** If above zero, it decides the mass. */
  density: number
  /** Of the shapes that have none of their own. It outlasts `density`, so that writing a mass scales all shapes alike. */
  shapeDensity: number
  /** In the body's frame. It is `ORIGIN` itself while it is zero. */
  centerOfMass: readonly number[]
  /** `position` and `previousPosition` as they were last written, while `centerOfMass` was not zero: see `origin.ts`. */
  writtenOrigin: readonly number[]
  writtenPreviousOrigin: readonly number[]
  /** Moments about the body's axes that take the place of the shapes'. */
  inertia: readonly number[] | null
  /** Goes with `inertia`, if that is the diagonal of a tensor which has products too. */
  fullInertia: Inertia | null
  fixedRotation: boolean
  linearFactor: readonly number[]
  angularFactor: readonly number[]
  linearDamping: number
  angularDamping: number
  gravityScale: number
  dominance: number
  allowSleep: boolean
  /** Null for the default, which depends on the world's scale. */
  sleepSpeedLimit: number | null
  sleepTimeLimit: number
  /** It was put to sleep by a call, under the convention `parksSleepers`, and has not woken since. */
  isParked: boolean
  group: number
  mask: number
  /** Bodies of one positive group index always collide, and of one negative index never. */
  groupIndex: number
  material: Material | null
  collisionResponse: boolean
  isTrigger: boolean
  subShapes: readonly SubShape[]
}

const DEFAULT_DAMPING = 0.01
/**
 * The first value of a field that often holds a fraction. V8 boxes a field of floats in every object, and undoes what it
 * has compiled when a field of integers gets a fraction. It does neither for a field that has held something else.
 */
const UNBOXED = null as unknown as number
const UNLOCKED: readonly number[] = [1, 1, 1]
const NO_SHAPES: readonly SubShape[] = []

/** Its other arrays are replaced, never edited. */
export function copySettings(settings: BodySettings): BodySettings {
  return { ...settings, subShapes: detached(settings.subShapes) }
}

export function defaultSettings(): BodySettings {
  const settings: BodySettings = {
    type: BodyType.Static,
    typeFollowsMass: true,
    mass: UNBOXED,
    density: 0,
    shapeDensity: 1,
    centerOfMass: ORIGIN,
    writtenOrigin: ORIGIN,
    writtenPreviousOrigin: ORIGIN,
    inertia: null,
    fullInertia: null,
    fixedRotation: false,
    linearFactor: UNLOCKED,
    angularFactor: UNLOCKED,
    linearDamping: UNBOXED,
    angularDamping: UNBOXED,
    gravityScale: 1,
    dominance: 0,
    allowSleep: true,
    sleepSpeedLimit: null,
    sleepTimeLimit: 1,
    isParked: false,
    group: 1,
    mask: -1,
    groupIndex: 0,
    material: null,
    collisionResponse: true,
    isTrigger: false,
    subShapes: NO_SHAPES,
  }
  settings.mass = 0
  settings.linearDamping = settings.angularDamping = DEFAULT_DAMPING
  return settings
}
