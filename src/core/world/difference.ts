// Finds where two worlds have parted. It looks at just what `world.hash()` does, and applies no edit.
import { hashState } from '../../bridge/body-record'
import { SleepState } from '../../bridge/generated/layout'
import type { BodyCore } from '../body/body-core'
import { shownStateOf } from '../body/origin'
import { STATE, type StateQuantity } from '../body/state'
import { findCore } from '../hidden'
import { acceptsBits, acceptsInteger, refuse } from '../validate'
import { WorldCore } from './world-core'

/** Where two worlds first differ. */
export interface Difference<Body = unknown> {
  /** A place in the order in which the bodies were added. That is the order of `world.bodies`, unless you have sorted it. */
  readonly index: number
  /** This world's body in that place. Null if only the other world has one. */
  readonly body: Body | null
  /**
   * The first field that differs, such as `'position.x'`, `'angle'` or `'sleepState'`. It is `'bodies.length'` if only
   * one world has the body, and otherwise null if the other world was given as hashes.
   */
  readonly quantity: string | null
  /** Of that field in this world, and in the other. Null where `quantity` is. */
  readonly values: readonly [number, number] | null
}

type Mismatch = Pick<Difference, 'quantity' | 'values'>

/** Each component's name, and its slot in a body's state. */
type Fields = (readonly [string, number])[]

function fieldsOf(axes: number): Fields {
  const vector = ({ name, slot }: StateQuantity, size = axes): Fields =>
    Array.from('xyzw'.slice(0, size), (axis, i) => [`${name}.${axis}`, slot + i] as const)
  const angular = (solid: StateQuantity, flat: StateQuantity, size = 3): Fields =>
    axes === 3 ? vector(solid, size) : [[flat.name, flat.slot] as const]
  return [
    ...vector(STATE.position),
    ...angular(STATE.quaternion, STATE.angle, 4),
    ...vector(STATE.velocity),
    ...angular(STATE.angularVelocity, STATE.angularVelocityZ),
    ...vector(STATE.force),
    ...angular(STATE.torque, STATE.torqueZ),
  ]
}

const isAsleep = (core: BodyCore): boolean => core.sleepState === SleepState.Sleeping

function coresOf({ tables }: WorldCore): readonly BodyCore[] {
  tables.inspect()
  return [...tables.bodies.list.upcomingCores]
}

const words = new Int32Array(2)

function hashOf(core: BodyCore): number {
  hashState(shownStateOf(core), isAsleep(core), words.fill(1))
  return (words[0] ^ words[1]) >>> 0
}

function shownValue(core: BodyCore, slot: number): number {
  const { heap, base } = shownStateOf(core)
  return heap.f64[base + slot]
}

function compare(ours: BodyCore, theirs: BodyCore, fields: Fields): Mismatch | null {
  for (const [quantity, slot] of fields) {
    const values = [shownValue(ours, slot), shownValue(theirs, slot)] as const
    if (values[0] !== values[1]) return { quantity, values }
  }
  if (isAsleep(ours) === isAsleep(theirs)) return null
  return { quantity: 'sleepState', values: [ours.sleepState, theirs.sleepState] }
}

function firstMismatch(
  cores: readonly BodyCore[],
  otherCount: number,
  mismatchAt: (index: number) => Mismatch | null,
): Difference | null {
  const shared = Math.min(cores.length, otherCount)
  for (let index = 0; index < shared; index++) {
    const mismatch = mismatchAt(index)
    if (mismatch) return { index, body: cores[index].body, ...mismatch }
  }
  if (cores.length === otherCount) return null
  const body = cores[shared]?.body ?? null
  return { index: shared, body, quantity: 'bodies.length', values: [cores.length, otherCount] }
}

function acceptsHashes({ world, dimension }: WorldCore, value: unknown): value is ArrayLike<number> {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) {
    return refuse(world, 'other', `a ${dimension.axes}D World, or the result of bodyHashes()`, value)
  }
  const hashes = value as ArrayLike<unknown>
  if (!acceptsInteger(world, 'other.length', hashes.length)) return false
  for (let i = 0; i < hashes.length; i++) if (!acceptsBits(world, `other[${i}]`, hashes[i])) return false
  return true
}

/** @internal */
export function bodyHashesOf(world: WorldCore): number[] {
  return coresOf(world).map(hashOf)
}

/** @internal */
export function findDifference(world: WorldCore, other: unknown): Difference | null {
  const { axes } = world.dimension
  const peer = findCore(other, WorldCore)
  const ours = coresOf(world)
  if (peer?.dimension.axes === axes) {
    const [theirs, fields] = [coresOf(peer), fieldsOf(axes)]
    return firstMismatch(ours, theirs.length, (i) => compare(ours[i], theirs[i], fields))
  }
  if (!acceptsHashes(world, other)) return null
  const unnamed = { quantity: null, values: null }
  return firstMismatch(ours, other.length, (i) => (hashOf(ours[i]) === other[i] >>> 0 ? null : unnamed))
}
