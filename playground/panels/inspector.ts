import { type Body, GridBroadphase, type World } from 'clatter-physics/2d'
import type { AnyWorld } from '../../scenes/scene'
import { element, find, setText } from '../dom'
import type { AnyBody } from '../views/view'
import { Graph } from './graph'
import { showPanel } from './tabs'

/** Explains the two bodies that were last clicked, and shows the world's costs. */
export class Inspector {
  selection: AnyBody[] = []
  readonly #graph = new Graph()
  // What it uses of a world is the same in both dimensions.
  readonly #world: World

  constructor(world: AnyWorld) {
    this.#world = world as World
  }

  /** A third click starts a new pair. A click on nothing clears it. */
  select(body: AnyBody | undefined): void {
    const startsAgain = this.selection.length === 2 || this.selection[0] === body
    this.selection = body ? [...(startsAgain ? [] : this.selection), body] : []
    if (this.selection.length === 2) showPanel('inspect')
  }

  afterStep(): void {
    this.#graph.add(this.#world.profile)
  }

  draw(): void {
    if (find('#inspect').hidden) return
    const { reason, message } = this.#explain()
    setText('#reason', reason)
    setText('#message', message)
    this.#graph.draw()
    const { bodies, constraints, solver } = this.#world
    const counts = { Bodies: bodies.length, Joints: constraints.length, 'Solver sweeps': solver.sweepsUsed }
    const rows = Object.entries(counts).flatMap(([name, count]) => [element('dt', name), element('dd', String(count))])
    find('#counts').replaceChildren(...rows)
  }

  #explain(): { reason: string; message: string } {
    const [a, b] = this.selection as Body[]
    if (!b)
      return {
        reason: '',
        message: a ? `Body ${a.id} is chosen. Click another.` : 'Click two bodies, and the engine will explain.',
      }
    const { broadphase } = this.#world
    const { reason, message } = this.#world.explain(a, b)
    const buckets = broadphase instanceof GridBroadphase ? ` Shared buckets: ${broadphase.sharedBuckets(a, b)}.` : ''
    return { reason, message: message + buckets }
  }
}
