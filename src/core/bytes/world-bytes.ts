// A world as bytes, and back. docs/bytes.md describes the format.
import { fromSection, seal, toSection, unseal } from '../../bridge/sealed-bytes'
import { coreOf } from '../hidden'
import type { Dialect } from '../saved/dialect'
import { type Loose, unsaveable } from '../saved/fields'
import { prepareLoad } from '../saved/load'
import type { LoadOptions } from '../saved/options'
import { saveWorld } from '../saved/save'
import { restoreAll, type Restore, saveFields } from '../sync/table'
import { acceptsFlag } from '../validate'
import { Snapshot } from '../world/snapshot'
import type { WorldCore } from '../world/world-core'
import { checkHistory } from './check-history'
import { readExactState, releaseOf, writeExactState } from './exact-state'
import { viewOfBytes } from './view'

export interface BytesOptions<Shape> extends LoadOptions<Shape> {
  /** Refuse the bytes of another release, which would otherwise open as their scene alone. */
  exact?: boolean
}

/** The version, and then the letters CLW, as the bytes lie. */
const MAGIC = 0x574c4301

/** Not far short of the longest string, which the scene has to fit in. */
const MAX_BYTES = 256 << 20

const SECTION_COUNT = 4

function fail(problem: string, Kind = TypeError): never {
  throw new Kind(`World.fromBytes: ${problem}`)
}

function decode(section: ArrayBuffer): unknown {
  try {
    return fromSection(section)
  } catch {
    fail('the bytes are damaged: a section is not JSON.')
  }
}

/** @internal */
export function writeBytes(core: WorldCore, dialect: Dialect, options?: unknown): Uint8Array<ArrayBuffer> {
  core.settle()
  const scene = toSection(saveWorld(core, dialect, options, true))
  if (core.tables.joints.hasRawRows) unsaveable('solver.equations', 'the last step solved an equation of your own')
  const [history, state] = writeExactState(core)
  const bytes = seal([scene, Int32Array.of(releaseOf(core)), toSection(history), state], MAGIC, dialect.axes)
  if (bytes.length <= MAX_BYTES) return bytes
  throw new RangeError(`World: toBytes would give ${bytes.length} bytes, and fromBytes takes at most ${MAX_BYTES}.`)
}

function sectionsOf(given: unknown, axes: number): ArrayBuffer[] {
  const bytes = viewOfBytes('World.fromBytes', given)
  if (bytes.length > MAX_BYTES) fail(`bytes must be at most ${MAX_BYTES} long, got ${bytes.length}.`, RangeError)
  const sections = unseal(bytes, MAGIC, axes)
  if (sections === 'foreign')
    fail('the bytes are not from toBytes. Unpack them if they are compressed, and use fromJSON for JSON.')
  if (sections === 'other version')
    fail(
      `the bytes are of version ${bytes[0]}, and this library reads ${MAGIC & 255}. Update clatter-physics.`,
      RangeError,
    )
  if (sections === 'other stamp' && bytes[4] === 5 - axes)
    fail(`the bytes are of a ${5 - axes}D World. Load them with clatter-physics/${5 - axes}d.`, RangeError)
  if (typeof sections === 'string' || sections.length !== SECTION_COUNT || sections[1].byteLength !== 4)
    fail('the bytes are damaged, or cut short.')
  return sections
}

/** Whether a state fits shows only once its scene is in the world. This is the way back from there. */
function checkpoint(core: WorldCore): Restore {
  const snapshot = coreOf(new Snapshot(core))
  core.save(snapshot)
  return restoreAll([
    () => void core.restore(snapshot),
    saveFields([core.world as Loose], ['defaultMaterial', 'userData']),
    saveFields([core.tables.materials.defaultRule], ['materials']),
  ])
}

function load(core: WorldCore, dialect: Dialect, bytes: unknown, options: unknown, isInPlace: boolean): void {
  const [scene, release, history, state] = sectionsOf(bytes, dialect.axes)
  const hasState = new Int32Array(release)[0] === releaseOf(core)
  const exact = (options as BytesOptions<unknown> | undefined)?.exact ?? false
  acceptsFlag('World.fromBytes', 'options.exact', exact)
  if (exact && !hasState)
    fail('the bytes were written by another release of clatter-physics, so they would not go on exactly.', RangeError)
  const { fillWorld, finish } = prepareLoad(core, dialect, new TextDecoder().decode(scene), options, isInPlace)
  const goBack = isInPlace && hasState ? checkpoint(core) : undefined
  try {
    fillWorld()
    if (hasState && !readExactState(core, checkHistory(decode(history)), new Uint8Array(state)))
      fail('the bytes are damaged: their state does not fit their scene.')
  } catch (error) {
    goBack?.()
    throw error
  }
  finish()
}

function asMethod(name: string, action: () => void): void {
  try {
    action()
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replace(/^(Saved world|World\.fromBytes)/, name)
    throw error
  }
}

/** @internal Fills a new world. The state is of the scene alone, so that replaces what a subclass's constructor has added. */
export function readBytes(core: WorldCore, dialect: Dialect, bytes: unknown, options?: unknown): void {
  const { bodies, joints, materials } = core.tables
  const held = [bodies.list.listedCores, joints.listedCores, materials.sources, core.attachments.turns]
  const isInPlace = held.some(({ length }) => length > 0)
  asMethod('World.fromBytes', () => load(core, dialect, bytes, options, isInPlace))
}

/** @internal In place of what a world holds. */
export function rereadBytes(core: WorldCore, dialect: Dialect, bytes: unknown, options?: unknown): void {
  asMethod('World.loadBytes', () => load(core, dialect, bytes, options, true))
}
