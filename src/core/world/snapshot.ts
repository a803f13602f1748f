import { hashState } from '../../bridge/body-record'
import type { KernelImage } from '../../bridge/kernel'
import { CONTACT_MATERIAL_FIELDS } from '../materials/contact-material'
import { MATERIAL_FIELDS } from '../materials/material'
import { SHAPE_FIELDS } from '../shape'
import { GSSolver } from '../solver/gs-solver'
import { Census } from './census'
import type { Simulation } from './simulation'

/** A moment in one world's life, for `world.restore`. It is opaque, and cannot be stored or sent. */
export class Snapshot {
  /** The world's `time` when it was taken. */
  readonly time!: number
  /** The world's `stepnumber` when it was taken. */
  readonly stepnumber!: number
  readonly #simulation: Simulation
  #image: KernelImage | null = null
  #census!: Census
  #restoreRest!: Undo

  /** @internal */
  constructor(simulation: Simulation) {
    this.#simulation = simulation
  }

  /** @internal */
  isOf(simulation: Simulation): boolean {
    return this.#simulation === simulation
  }

  /** @internal Overwrites whatever moment it held. */
  take(): this {
    const simulation = this.#simulation
    const { time, stepnumber } = simulation.world
    simulation.flush()
    simulation.events.drain()
    simulation.equations.commit()
    this.#image = simulation.kernel.save(this.#image)
    this.#census = simulation.census ??= new Census(simulation)
    this.#restoreRest = saveWorld(simulation, this.#census)
    return Object.assign(this, { time, stepnumber })
  }

  /** @internal Returns why it cannot, having changed nothing, or null. */
  restore(): string | null {
    const simulation = this.#simulation
    const taken = this.#census.findTaken()
    if (taken) return `${taken.errorLabel} is now in another world. Remove it from that one first`
    simulation.unpackIfFull()
    simulation.kernel.prepareToLoad(this.#image!)
    this.#census.dismissNewcomers()
    simulation.kernel.load(this.#image!)
    this.#census.reinstate()
    this.#restoreRest()
    simulation.discardEdits()
    simulation.poses.noteAll()
    simulation.equations.forgetAll()
    simulation.record.reportsContacts = simulation.events.wantsContacts
    simulation.settingsEdited = true
    simulation.isUnpacked = false
    simulation.version++
    return null
  }
}

/** Each `save…` function returns the call that goes back. */
type Undo = () => void

function saveFields<T extends object>(objects: Iterable<T>, fields: readonly (keyof T)[]): Undo {
  const saved = Array.from(objects, (object) => ({ object, values: fields.map((field) => object[field]) }))
  return () => {
    for (const { object, values } of saved) {
      for (let i = 0; i < fields.length; i++) if (object[fields[i]] !== values[i]) object[fields[i]] = values[i]
    }
  }
}

/** Shapes and materials may be shared with other worlds, which see going back as an edit. */
function saveShared({ colliders, settings }: Simulation, { shapes }: Census): Undo[] {
  const rules = [settings.defaultContactMaterial, ...settings.contactMaterials.map(({ source }) => source)]
  return [
    saveFields(shapes, SHAPE_FIELDS),
    saveFields(colliders.materials.addresses.keys(), MATERIAL_FIELDS),
    saveFields(rules, CONTACT_MATERIAL_FIELDS),
  ]
}

function saveWorld(simulation: Simulation, census: Census): Undo {
  const { world, colliders, events } = simulation
  const { broadphase } = simulation.settings
  const settings = { ...simulation.settings }
  const restoreJoints = world.joints.save()
  const geometries = new Map(colliders.geometries.addresses)
  const materials = new Map(colliders.materials.addresses)
  const pieceCounts = new Map(events.pieceCounts)
  const pending = events.pending.slice()
  const fields = [
    ...saveShared(simulation, census),
    saveFields([colliders], ['queried']),
    // With its old counts, it will follow what has been edited since and cannot go back, such as geometry.
    saveFields([simulation], ['ruleMaterials', 'stepCount', 'lag', 'seenShapeEdits', 'seenMaterialEdits']),
    saveFields([world], ['time', 'dt', 'stepnumber', 'accumulator', 'solver']),
    saveFields(world.solver instanceof GSSolver ? [world.solver] : [], ['iterations', 'tolerance', 'substeps']),
  ]
  return () => {
    simulation.settings = { ...settings }
    colliders.geometries.addresses = new Map(geometries)
    colliders.materials.addresses = new Map(materials)
    events.pieceCounts = new Map(pieceCounts)
    events.pending = pending.slice()
    broadphase.world = world
    for (const undo of fields) undo()
    restoreJoints()
  }
}

/** @internal Of the state of each body in turn, so that no broadphase or build changes it. */
export function hashOf({ roster }: Simulation): string {
  const hash = Int32Array.of(roster.members.size, 1)
  for (const core of roster.members) hashState(core, hash)
  return Array.from(hash, (half) => (half >>> 0).toString(16).padStart(8, '0')).join('')
}
