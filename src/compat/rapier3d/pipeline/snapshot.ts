// A world as bytes, and back. docs/migrating-from-rapier.md describes the format.
import { Vec3 } from '../../../3d/maths/vec3'
import { STATE } from '../../../core/body/state'
import {
  fromSection,
  type History,
  readExactState,
  releaseOf,
  seal,
  toSection,
  unseal,
  writeExactState,
} from '../../../core/bytes/exact-state'
import { viewOfBytes } from '../../../core/bytes/view'
import { MAX_STEP, MIN_STEP } from '../../../core/limits'
import { checkFields, editFields, integer, number, position } from '../checks'
import { BODY_CHECKS, type BodySettings, USUAL_BODY } from '../dynamics/body-desc'
import type { BodyState } from '../dynamics/body-state'
import { setLoads } from '../dynamics/loads'
import { nextPoseOf, steerTo } from '../dynamics/steering'
import type { RigidBody } from '../dynamics/rigid-body'
import { COLLIDER_CHECKS, type ColliderSettings, USUAL_COLLIDER } from '../geometry/collider-desc'
import { checkShape, isCopyOf, type ShapeFields } from '../geometry/shape-fields'
import { Solid } from '../geometry/solid'
import { INSIDE } from '../inside'
import { JOINT_CHECKS, type JointSettings } from '../joints/joint-data'
import { copyVector, type Vector } from '../maths'
import { listOf, NO_TURN, type Pose, vec } from '../pose'
import { type Entrant, OUTSIDE } from '../scene'
import type { State } from './pairs'
import { PARAMETER_CHECKS, type Parameters } from './parameters'
import { relate } from './reports'
import { checkGravity, type Simulation } from './simulation'

/** The version, and then the letters CLR, as the bytes lie. */
const MAGIC = 0x524c4301
const AXES = 3
/** The scene, the release, the engine's history and its state. The typed arrays of shapes follow. */
const FIRST_ARRAY = 4

interface SavedItem<Settings> {
  handle: number
  entry: number
  /** Those of a body or a collider that are as in a new description are left out. */
  settings: Partial<Settings>
}

interface SavedBody extends SavedItem<BodySettings>, Pick<BodyState, 'force' | 'torque' | 'steering'> {
  nextPose: Pose | null
  /** Where the centre of mass is. These two decide the last bit of the origin, if that is elsewhere. */
  centre: Vector
  writtenOrigin: Vector
}

interface SavedCollider extends SavedItem<ColliderSettings> {
  parent: number | null
  carrierEntry: number
  shape: number
  reported: number[]
  refused: number[]
}

interface SavedJoint extends SavedItem<JointSettings> {
  bodies: number[]
  turns: number[]
}

interface WorldSettings {
  gravity: Vector
  parameters: Parameters
}

interface SavedScene extends WorldSettings {
  /** In the order of `setsOf`. */
  nextHandles: number[]
  shapes: ShapeFields[]
  bodies: SavedBody[]
  colliders: SavedCollider[]
  /** Impulse joints, and multibody joints. */
  joints: SavedJoint[][]
  /** The scene's `changedPairs`: those whose start or end has yet to be reported. */
  stirred: number[][]
}

const jointSetsOf = (of: Simulation) => [of.impulseJoints, of.multibodyJoints] as const
const setsOf = (of: Simulation) => [of.bodies, of.colliders, ...jointSetsOf(of)] as const
const handlesOf = (items: Iterable<object> | null): number[] =>
  Array.from(items ?? [], (item) => (item as { handle: number }).handle)

/** The settings that differ from the usual ones. JSON has no infinity, so that becomes the greatest number. */
function unusual<Settings>(settings: Settings, usual: Partial<Settings>): Settings {
  const kept = {} as Settings
  for (const key in settings) {
    const value = settings[key]
    if (!isCopyOf(usual[key], value)) kept[key] = value === Infinity ? (Number.MAX_VALUE as typeof value) : value
  }
  return kept
}

/** A copy of a shape, with something else for each of its typed arrays. */
function withArrays(fields: ShapeFields, replace: (array: never, key: string) => unknown): ShapeFields {
  const copy = { ...fields, shapes: fields.shapes?.map((child) => withArrays(child, replace)) }
  for (const key of ['vertices', 'indices', 'heights'] as const)
    if (fields[key] != null) copy[key] = replace(fields[key] as never, key) as never
  return copy
}

function saveBody({ handle, [INSIDE]: state }: RigidBody): SavedBody {
  const { entry, settings, force, torque, steering, core, body, pose, isSleeping: sleeping } = state
  const now = { ...pose, linvel: vec(body.velocity), angvel: vec(body.angularVelocity), sleeping }
  const nextPose = core.destination && nextPoseOf(state)
  return {
    handle,
    entry,
    settings: unusual<BodySettings>({ ...settings, ...now }, USUAL_BODY),
    force,
    torque,
    steering,
    nextPose,
    centre: state.settledCentre,
    writtenOrigin: new Vec3(...core.settings.writtenOrigin),
  }
}

function saveScene(
  simulation: Simulation,
  { gravity, parameters }: WorldSettings,
  arrays: ArrayBufferView[],
): SavedScene {
  const solids = new Map<Solid, number>()
  const colliders = simulation.colliders.getAll().map(({ handle, [INSIDE]: state }) => {
    const { entry, body, solid, hasParent } = state
    if (!solids.has(solid)) solids.set(solid, solids.size)
    return {
      handle,
      entry,
      settings: unusual({ ...state.settings, ...(!hasParent && body.pose) }, USUAL_COLLIDER),
      parent: hasParent ? body.handle : null,
      carrierEntry: hasParent ? OUTSIDE : body.entry,
      shape: solids.get(solid)!,
      reported: handlesOf(state.reported),
      refused: handlesOf(state.refused),
    }
  })
  return {
    gravity,
    parameters: unusual(parameters, {}),
    nextHandles: setsOf(simulation).map(({ nextHandle }) => nextHandle),
    shapes: Array.from(solids.keys(), ({ fields }) => withArrays(fields, (array) => arrays.push(array) - 1)),
    bodies: simulation.bodies.getAll().map(saveBody),
    colliders,
    joints: jointSetsOf(simulation).map((set) =>
      set.getAll().map(({ handle, [INSIDE]: { entry, settings, body1, body2, turns } }) => {
        return { handle, entry, settings, bodies: [body1.handle, body2.handle], turns }
      }),
    ),
    stirred: simulation.scene.changedPairs.map(handlesOf),
  }
}

export function writeSnapshot(simulation: Simulation, { gravity, parameters }: WorldSettings): Uint8Array {
  const { core } = simulation.scene
  simulation.refuseInStep('takeSnapshot')
  simulation.settle(gravity, parameters)
  core.settle()
  const arrays: ArrayBufferView[] = []
  const scene = toSection(saveScene(simulation, { gravity: copyVector(gravity), parameters }, arrays))
  const [history, state] = writeExactState(core)
  return seal([scene, Int32Array.of(releaseOf(core)), toSection(history), state, ...arrays], MAGIC, AXES)
}

const handleIn = ({ handle }: SavedItem<unknown>): number =>
  integer(0, Number.MAX_SAFE_INTEGER)('Snapshot', 'handle', handle)

/** Makes every object, and then puts them into the engine in the order in which the first world did. */
function loadScene(simulation: Simulation, saved: SavedScene, arrays: ArrayBuffer[]): WorldSettings {
  const { bodies, colliders } = simulation
  const entrants: [number, Entrant][] = []
  const bodyAt = (handle: number): RigidBody => bodies.resolve('RigidBody', { handle })
  for (const item of saved.bodies) {
    const body = bodies.make(editFields('Snapshot', BODY_CHECKS, { ...USUAL_BODY }, item.settings), handleIn(item))
    entrants.push([item.entry, body[INSIDE]])
  }
  const solids = saved.shapes.map(
    (fields) =>
      new Solid(
        checkShape(
          withArrays(fields, (index, key) => new (key === 'indices' ? Uint32Array : Float32Array)(arrays[index])),
        ),
      ),
  )
  for (const item of saved.colliders) {
    const settings = editFields('Snapshot', COLLIDER_CHECKS, { ...USUAL_COLLIDER }, item.settings)
    const { [INSIDE]: state } = colliders.make(
      settings,
      solids[item.shape],
      item.parent === null ? null : bodyAt(item.parent),
      handleIn(item),
    )
    entrants.push([item.entry, state], [item.carrierEntry, state.body])
  }
  jointSetsOf(simulation).forEach((set, kind) => {
    for (const item of saved.joints[kind]) {
      const [body1, body2] = item.bodies.map((handle) => bodyAt(handle)[INSIDE])
      const { [INSIDE]: state } = set.add(
        checkFields('Snapshot', JOINT_CHECKS, item.settings),
        body1,
        body2,
        handleIn(item),
      )
      state.turns = item.turns
      entrants.push([item.entry, state])
    }
  })
  const settings = {
    gravity: checkGravity(saved.gravity),
    parameters: checkFields('Snapshot', PARAMETER_CHECKS, saved.parameters),
  }
  simulation.settle(settings.gravity, settings.parameters)
  for (const [entry, entrant] of entrants.sort(([a], [b]) => a - b)) if (entry !== OUTSIDE) entrant.enter()
  setsOf(simulation).forEach((set, i) => (set.nextHandle = Math.max(set.nextHandle, saved.nextHandles[i])))
  return settings
}

/** The last bits of each pose. Checking has normalised the rotation, and the engine's state has nothing of a disabled body. */
function loadExactPoses({ bodies }: Simulation, saved: SavedScene): void {
  for (const { handle, settings, centre, writtenOrigin } of saved.bodies) {
    const { core } = bodies.get(handle)![INSIDE]
    const { x, y, z, w } = settings.rotation ?? NO_TURN
    for (const [i, value] of [x, y, z, w].entries()) core.write(STATE.quaternion.slot + i, value)
    for (const [i, value] of listOf(position('Snapshot', 'centre', centre)).entries())
      core.write(STATE.position.slot + i, value)
    core.settings.writtenOrigin = listOf(position('Snapshot', 'writtenOrigin', writtenOrigin))
  }
}

/** What lasts from one step to the next, outside the engine. */
function loadLeftovers({ bodies, colliders, scene }: Simulation, saved: SavedScene): void {
  for (const { handle, force, torque, steering, nextPose } of saved.bodies) {
    const { [INSIDE]: state } = bodies.get(handle)!
    setLoads(state, copyVector(force), copyVector(torque))
    state.steering = steering
    if (steering) scene.steered.add(state)
    if (nextPose) steerTo(state, nextPose)
  }
  // The end of a touch may be still to come for a collider that has been removed. Nothing is left of that but its handle.
  const gone = new Map<number, State>()
  const stateAt = (handle: number): State => {
    if (!colliders.contains(handle) && !gone.has(handle)) gone.set(handle, ghostOf(handle))
    return colliders.get(handle)?.[INSIDE] ?? gone.get(handle)!
  }
  for (const item of saved.colliders) {
    for (const relation of ['reported', 'refused'] as const)
      for (const other of item[relation]) relate(relation, stateAt(item.handle), stateAt(other), true)
  }
  scene.changedPairs.length = 0
  for (const [a, b] of saved.stirred) scene.changedPairs.push([stateAt(a), stateAt(b)])
}

const ghostOf = (handle: number): State => ({ handle, isRemoved: true, settings: { activeEvents: 0 } }) as State

function fail(problem: string, cause?: unknown): never {
  throw new TypeError(`World.restoreSnapshot: ${problem}`, { cause })
}

/** These worlds neither interpolate nor haul. */
function historyIn(section: ArrayBuffer): History {
  const { dt, joints } = fromSection(section) as History
  const seconds = (value: unknown, least: number): number => number(least, MAX_STEP)('Snapshot', 'dt', value)
  const usedRows = joints.usedRows.map((rows) => rows.map(Number))
  return { dt: seconds(dt, -1), lag: 0, joints: { dt: seconds(joints.dt, MIN_STEP), usedRows, hauls: [] } }
}

function sectionsOf(data: unknown): ArrayBuffer[] {
  const sections = unseal(viewOfBytes('World.restoreSnapshot', data), MAGIC, AXES)
  if (sections === 'foreign') fail("the bytes are not from this library's takeSnapshot. Rapier's own cannot be read.")
  if (sections === 'other version') fail('the bytes are of a later version. Update clatter-physics.')
  if (typeof sections === 'string' || sections.length < FIRST_ARRAY) fail('the bytes are damaged, or cut short.')
  return sections
}

/** Fills a new simulation. Another release than the writer's gets the scene, and finds the contacts afresh. */
export function readSnapshot(simulation: Simulation, data: unknown): WorldSettings {
  const [text, release, history, state, ...arrays] = sectionsOf(data)
  const { core } = simulation.scene
  try {
    const saved = fromSection(text) as SavedScene
    const settings = loadScene(simulation, saved, arrays)
    const isExact = new Int32Array(release)[0] === releaseOf(core)
    if (isExact && !readExactState(core, historyIn(history), new Uint8Array(state)))
      throw new Error('Their state does not fit their scene.')
    if (isExact) loadExactPoses(simulation, saved)
    loadLeftovers(simulation, saved)
    if (!isExact) for (const { [INSIDE]: collider } of simulation.colliders.getAll()) collider.recheckPairs()
    return settings
  } catch (error) {
    fail(`the bytes are damaged. ${(error as Error).message}`, error)
  }
}
