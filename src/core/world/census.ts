import type { BodyBase } from '../body/body'
import type { BodyCore, Settings } from '../body/core'
import type { ShapeBase } from '../shape'
import type { Collider } from './colliders'
import type { Simulation } from './simulation'

interface Entry {
  readonly core: BodyCore
  readonly address: number
  readonly settings: Settings
  readonly colliders: readonly Collider[]
}

/**
 * Which bodies a world has, with their settings and colliders. While bodies only move, snapshots share one census,
 * and going back to it is no work.
 */
export class Census {
  readonly shapes = new Set<ShapeBase>()
  private readonly entries: Entry[] = []
  private readonly bodiesById: (BodyCore | null)[]
  private readonly collidersById: (Collider | null)[]

  constructor(private readonly simulation: Simulation) {
    for (const core of simulation.roster.members) {
      const { address, settings, colliders } = core
      this.entries.push({ core, address, settings: { ...settings }, colliders })
      for (const { shape } of colliders) this.shapes.add(shape)
    }
    this.bodiesById = simulation.bodiesById.slice()
    this.collidersById = simulation.colliders.byId.slice()
  }

  /** One of its bodies that has joined another world. */
  findTaken(): BodyBase | undefined {
    if (this.simulation.census === this) return undefined
    return this.entries.find(({ core }) => core.simulation !== null && core.simulation !== this.simulation)?.core.body
  }

  /** Call it while the kernel still holds their state. */
  dismissNewcomers(): void {
    const { roster, census } = this.simulation
    if (census === this && !roster.isTamperedWith) return
    const cores = this.entries.map(({ core }) => core)
    if (roster.equals(cores)) return
    const kept = new Set(cores)
    for (const core of roster.members) if (!kept.has(core)) core.leave()
    roster.replaceAll(cores)
  }

  reinstate(): void {
    const { simulation, entries } = this
    if (simulation.census !== this) {
      simulation.bodiesById = this.bodiesById.slice()
      simulation.colliders.byId = this.collidersById.slice()
      for (const { core, address, settings, colliders } of entries) {
        if (core.simulation === null || core.address !== address) core.enter(simulation, address)
        core.settings = { ...settings }
        core.colliders = colliders
        simulation.events.watch(core.body)
      }
    }
    for (let i = 0; i < entries.length; i++) entries[i].core.rewind()
    simulation.census = this
  }
}
