import { hashState } from '../../bridge/body-record'
import type { BodyCore, Settings } from '../body/core'
import { CONTACT_MATERIAL_FIELDS } from '../materials/contact-material'
import { MATERIAL_FIELDS } from '../materials/material'
import { SHAPE_FIELDS, type ShapeBase } from '../shape'
import { GSSolver } from '../solver/gs-solver'
import type { Collider } from './colliders'
import type { Simulation } from './simulation'

/** A moment in one world's life, for `world.restore`. It is opaque, and cannot be stored or sent. */
export class Snapshot {
  /** The world's `time` when it was taken. */
  readonly time: number
  /** The world's `stepnumber` when it was taken. */
  readonly stepnumber: number
  /** @internal */
  readonly simulation: Simulation
  /** @internal Returns why it cannot, having changed nothing, or null. */
  readonly restore: () => string | null

  /** @internal */
  constructor(simulation: Simulation) {
    this.time = simulation.world.time
    this.stepnumber = simulation.world.stepnumber
    this.simulation = simulation
    this.restore = save(simulation)
  }
}

/** Each `save…` function returns the call that goes back. */
type Undo = () => void

interface SavedBody {
  readonly core: BodyCore
  readonly address: number
  readonly settings: Settings
  readonly colliders: readonly Collider[]
  readonly placedAt: number
}

function saveFields<T extends object>(objects: Iterable<T>, fields: readonly (keyof T)[]): Undo {
  const saved = Array.from(objects, (object) => ({ object, values: fields.map((field) => object[field]) }))
  return () => {
    for (const { object, values } of saved) {
      for (let i = 0; i < fields.length; i++) if (object[fields[i]] !== values[i]) object[fields[i]] = values[i]
    }
  }
}

/** Shapes and materials may be shared with other worlds, which see going back as an edit. */
function saveShared({ colliders, settings }: Simulation): Undo[] {
  const shapes = new Set<ShapeBase>()
  for (const collider of colliders.byId) if (collider) shapes.add(collider.shape)
  const rules = [settings.defaultContactMaterial, ...settings.contactMaterials.map(({ source }) => source)]
  return [
    saveFields(shapes, SHAPE_FIELDS),
    saveFields(colliders.materials.addresses.keys(), MATERIAL_FIELDS),
    saveFields(rules, CONTACT_MATERIAL_FIELDS),
  ]
}

function saveWorld(simulation: Simulation): Undo {
  const { world, colliders, events } = simulation
  const { broadphase } = simulation.settings
  const settings = { ...simulation.settings }
  const bodiesById = simulation.bodiesById.slice()
  const collidersById = colliders.byId.slice()
  const geometries = new Map(colliders.geometries.addresses)
  const materials = new Map(colliders.materials.addresses)
  const pieceCounts = new Map(events.pieceCounts)
  const pending = events.pending.slice()
  const fields = [
    ...saveShared(simulation),
    saveFields([colliders], ['queried']),
    saveFields([simulation], ['ruleMaterials', 'stepCount', 'lag']),
    saveFields([world], ['time', 'dt', 'stepnumber', 'accumulator', 'solver']),
    saveFields(world.solver instanceof GSSolver ? [world.solver] : [], ['iterations', 'tolerance', 'substeps']),
  ]
  return () => {
    simulation.settings = { ...settings }
    simulation.bodiesById = bodiesById.slice()
    colliders.byId = collidersById.slice()
    colliders.geometries.addresses = new Map(geometries)
    colliders.materials.addresses = new Map(materials)
    events.pieceCounts = new Map(pieceCounts)
    events.pending = pending.slice()
    broadphase.world = world
    for (const undo of fields) undo()
  }
}

function restoreBodies(simulation: Simulation, bodies: readonly SavedBody[]): void {
  for (const { core, address, settings, colliders, placedAt } of bodies) {
    core.enter(simulation, address)
    core.settings = { ...settings }
    core.colliders = colliders
    core.placedAt = placedAt
    core.arrays?.show()
    simulation.events.watch(core.body)
  }
}

function save(simulation: Simulation): () => string | null {
  const { kernel, roster, world } = simulation
  simulation.flush()
  simulation.events.drain()
  simulation.equations.commit()
  const bytes = kernel.save()
  const cores = [...roster.members]
  const bodies = cores.map((core): SavedBody => {
    const { address, settings, colliders, placedAt } = core
    return { core, address, settings: { ...settings }, colliders, placedAt }
  })
  const restoreWorld = saveWorld(simulation)
  const joints = world.joints.save()

  return () => {
    const taken = cores.find((core) => core.simulation !== null && core.simulation !== simulation)
    if (taken) return `${taken.body.errorLabel} is now in another world. Remove it from that one first`
    kernel.prepareToLoad(bytes.length)
    if (!roster.equals(cores)) {
      const kept = new Set(cores)
      for (const core of roster.members) if (!kept.has(core)) core.leave()
      roster.replaceAll(cores)
    }
    kernel.load(bytes)
    restoreWorld()
    restoreBodies(simulation, bodies)
    world.joints.restore(joints)
    simulation.discardEdits()
    simulation.poses.noteAll()
    simulation.equations.forgetAll()
    simulation.record.reportsContacts = simulation.events.wantsContacts
    // Geometry that was edited in place cannot go back, so the bodies follow it.
    simulation.seenShapeEdits = simulation.seenMaterialEdits = -1
    simulation.settingsEdited = true
    simulation.version++
    return null
  }
}

/** @internal Of the state of each body in turn, so that no broadphase or build changes it. */
export function hashOf({ roster }: Simulation): string {
  const hash = Int32Array.of(roster.members.size, 1)
  for (const core of roster.members) hashState(core, hash)
  return Array.from(hash, (half) => (half >>> 0).toString(16).padStart(8, '0')).join('')
}
