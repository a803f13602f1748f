// Loading a saved world: read it, find each object's home, and only then change the world.
import { type BodyBase, bodyCore } from '../body/body'
import { makeQuietly } from '../joints/constraint'
import type { JointCore } from '../joints/joint-core'
import { CONTACT_MATERIAL_FIELDS } from '../materials/contact-material'
import type { PublicWorld } from '../world/context'
import type { WorldCore } from '../world/world-core'
import { resumeCharacter } from './characters'
import type { Dialect } from './dialect'
import { apply, type Loose } from './fields'
import { Homes } from './homes'
import { attachmentOf, findHomes, jointCoreOf, linksToHomes, NOTHING, presentIn } from './matching'
import { claimShapes, moveBody, moveJoint, moveMaterial, moveRule, moveShape } from './moving-in'
import { checkSavingOptions } from './options'
import { readScene, type Scene } from './scene'

/** A load that has passed its checks, and has changed nothing so far. */
interface Load {
  /** It can fail only at its start, having changed nothing, or for lack of memory. */
  fillWorld(): void
  /** Comes after any exact state. Gives the objects their `userData`, and calls their `loadFields`. */
  finish(): void
}

/** A default contact material that names no materials is the world's, with the file's keys written over it. */
function completeDefaultRule({ data, defaultContactMaterial: loaded }: Scene, { tables }: WorldCore): void {
  if (!loaded || data.defaultContactMaterial.materials) return
  const { defaultRule } = tables.materials
  loaded.materials = [...defaultRule.materials]
  for (const key of CONTACT_MATERIAL_FIELDS)
    if (data.defaultContactMaterial[key] === undefined) loaded[key] = defaultRule[key]
}

function applySettings(core: WorldCore, { format, settings: values }: Scene, isInPlace: boolean): void {
  const { settings } = core.tables
  const undo = settings.save()
  try {
    apply(format.settings, core.world, values, '')
  } catch (error) {
    undo()
    throw error
  }
  if (isInPlace) {
    // These are left out of a file while they are unset.
    for (const key of ['frictionGravity', 'restitutionThreshold'] as const)
      if (!(key in values)) settings.set(key, null)
    for (const key of ['time', 'accumulator', 'stepnumber'] as const) core.world[key] = values[key] ?? 0
  }
  core.clock.stepCount = core.world.stepnumber
}

function moveIn(scene: Scene, homes: Homes): void {
  const { materials, defaultContactMaterial, contactMaterials, shapes, bodies, constraints, shared, format } = scene
  // A reviver may have put them somewhere.
  for (const joint of constraints) jointCoreOf(homes.of(joint)).host?.remove(homes.of(joint))
  for (const body of bodies)
    (bodyCore(homes.of(body)).host?.world as PublicWorld | undefined)?.removeBody(homes.of(body))

  for (const material of materials) if (!shared.materials.has(material)) moveMaterial(material, homes)
  for (const rule of [defaultContactMaterial ?? [], contactMaterials].flat()) moveRule(rule, homes)
  for (const shape of shapes) if (!shared.has(shape)) moveShape(shape, homes, format.shape)
  for (const body of bodies) moveBody(body, homes)
  for (const body of bodies) claimShapes(homes.of(body))
  for (const joint of constraints) moveJoint(joint, homes)
}

/** A new world's own methods are called, so that a subclass sees each object come. In place, nothing is announced. */
function addAll(core: WorldCore, scene: Scene, homes: Homes, isInPlace: boolean): void {
  const { tables } = core
  const world: Loose = core.world
  const { data, defaultMaterial, defaultContactMaterial } = scene
  if (defaultMaterial) world.defaultMaterial = homes.of(defaultMaterial)
  if (defaultContactMaterial) world.defaultContactMaterial = homes.of(defaultContactMaterial)
  for (const rule of scene.contactMaterials) world.addContactMaterial(homes.of(rule))
  const cores = scene.bodies.map((loaded) => bodyCore(homes.of(loaded)))
  cores.forEach((body, index) => tables.joints.noteRemoval(body, data.bodies[index].removed ?? false))
  for (const place of scene.addingOrder) {
    if (isInPlace) tables.addBody(cores[place])
    else world.addBody(cores[place].body)
  }
  if (data.addingOrder) tables.bodies.arrange(cores)
  scene.constraints.forEach((loaded, index) => {
    if (data.constraints[index].inWorld === false) return
    if (isInPlace) tables.joints.add(homes.of(loaded))
    else world.addConstraint(homes.of(loaded))
  })
}

/** A new joint wakes its bodies when the kernel hears of it, so sleep comes after that. */
function resumeBodies({ tables, clock }: WorldCore, bodies: readonly BodyBase[], entries: readonly Loose[]): void {
  tables.flush()
  bodies.forEach((body, index) => {
    const { character, sleeping } = entries[index]
    if (character) resumeCharacter(tables.kernel.exports, body, character)
    if (sleeping) bodyCore(body).sleepUnreported()
  })
  tables.flush()
  bodies.forEach((body, index) => {
    const core = bodyCore(body)
    const { parked = core.settings.isParked, placed } = entries[index]
    core.settings.isParked = parked
    core.teleportedAt = placed === undefined ? -1 : clock.stepCount - placed
  })
}

function attach(core: WorldCore, scene: Scene, homes: Homes, loaded: readonly object[]): void {
  if (loaded.length === 0) return
  const links = linksToHomes(scene, homes)
  const turns = loaded.map((object, index) => {
    const entry = scene.data.attachments[index]
    scene.format.attachment.readInto(homes.of(object), entry, `attachments[${index}]`, links)
    return {
      attachment: attachmentOf(homes.of(object)),
      listenersBefore: entry.manual ? null : (entry.listenersBefore ?? 0),
    }
  })
  core.attachments.addAll(turns)
}

/** @internal In place, the file takes the place of what the world holds. Otherwise it is added to that. */
export function prepareLoad(
  core: WorldCore,
  dialect: Dialect,
  source: unknown,
  given: unknown,
  isInPlace: boolean,
): Load {
  const options = checkSavingOptions(core.dimension, given)
  const scene = readScene(dialect, source, options.shared)
  completeDefaultRule(scene, core)
  const homes = new Homes(options)
  const attachments = makeQuietly(() => findHomes(scene, isInPlace ? presentIn(core) : NOTHING, homes))
  return {
    fillWorld() {
      applySettings(core, scene, isInPlace)
      if (isInPlace) core.clear()
      moveIn(scene, homes)
      addAll(core, scene, homes, isInPlace)
      resumeBodies(
        core,
        scene.bodies.map((body) => homes.of(body)),
        scene.data.bodies,
      )
      attach(core, scene, homes, attachments)
      core.tables.drainEvents()
      core.events.clear()
    },
    finish() {
      const { materials, defaultContactMaterial = [], contactMaterials, shapes, bodies, constraints, shared } = scene
      for (const joint of constraints) {
        const { definition, settings } = jointCoreOf(homes.of(joint)) as JointCore
        definition.finishLoad?.(settings)
      }
      const own = materials.filter((material) => !shared.materials.has(material))
      homes.handOver([own, defaultContactMaterial, contactMaterials, shapes, bodies, constraints, attachments].flat())
    },
  }
}

function run({ fillWorld, finish }: Load): void {
  fillWorld()
  finish()
}

/** @internal Fills a new world. */
export function loadWorld(core: WorldCore, dialect: Dialect, source: unknown, options?: unknown): void {
  run(prepareLoad(core, dialect, source, options, false))
}

/** @internal Afterwards the kernel is as that of a new world which has loaded the same. */
export function reloadWorld(core: WorldCore, dialect: Dialect, source: unknown, options?: unknown): void {
  run(prepareLoad(core, dialect, source, options, true))
}
