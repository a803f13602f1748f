import { Body, GridBroadphase, type World } from 'clatter-physics/2d'
import type { AnyBody, AnyWorld } from '../../scenes/scene'
import { element, find, setText } from '../dom'
import { isBounded } from '../framing'
import type { Target, View } from '../views/view'
import { Graph } from './graph'
import { showPanel } from './tabs'

const TYPE_NAMES = { [Body.DYNAMIC]: 'dynamic', [Body.STATIC]: 'static', [Body.KINEMATIC]: 'kinematic' }
/** More shapes than this are only counted. */
const MAX_SHAPES_NAMED = 3

interface Chosen {
  body: AnyBody
  /** Where it was clicked, in its own frame. */
  point: Target['point']
  /** Its name, on the stage. */
  tag: HTMLElement
}

/** With the names that the engine's explanations use. */
function describe({ id, type, mass, shapes }: AnyBody): string {
  const parts =
    shapes.length > MAX_SHAPES_NAMED ? [`${shapes.length} shapes`] : shapes.map((shape) => `Shape ${shape.id}`)
  const weight = type === Body.DYNAMIC ? [`${Number(mass.toPrecision(4))} kg`] : []
  return `Body ${id}: ${[TYPE_NAMES[type], ...weight, ...parts].join(', ')}`
}

function describeBuckets(grid: GridBroadphase, a: Body, b: Body): string {
  if ([a, b].every(isBounded)) return `Shared buckets: ${grid.sharedBuckets(a, b).toLocaleString('en')}.`
  return 'A plane is in no bucket: the grid tests it against all that moves.'
}

/** Explains the two bodies that were last clicked, and shows the world's costs. */
export class Inspector {
  readonly #chosen: Chosen[] = []
  readonly #graph = new Graph()
  // What it uses of a world is the same in both dimensions.
  readonly #world: World

  constructor(
    world: AnyWorld,
    private readonly view: View,
  ) {
    this.#world = world as World
  }

  isChosen(body: AnyBody): boolean {
    return this.#chosen.some((chosen) => chosen.body === body)
  }

  /** A third click starts a new pair. A click on nothing clears it. */
  select({ body, point }: Target): void {
    if (!body || this.#chosen.length === 2 || this.isChosen(body)) this.clear()
    if (!body) return
    const tag = Object.assign(element('span', `Body ${body.id}`), { className: 'tag' })
    find('#stage').append(tag)
    if (this.#chosen.push({ body, point, tag }) === 2) showPanel('inspect')
  }

  clear(): void {
    for (const { tag } of this.#chosen.splice(0)) tag.remove()
  }

  afterStep(): void {
    this.#graph.add(this.#world.profile)
  }

  draw(): void {
    this.#placeTags()
    if (find('#inspect').hidden) return
    const { reason, message } = this.#explain()
    setText('#reason', reason)
    setText('#message', message)
    setText('#chosen', this.#chosen.map(({ body }) => describe(body)).join('\n'))
    this.#graph.draw()
    const { bodies, constraints, solver, threadPool } = this.#world
    const counts = {
      Bodies: bodies.length,
      Joints: constraints.length,
      'Solver iterations': solver.sweepsUsed,
      Threads: threadPool?.count ?? 1,
    }
    const rows = Object.entries(counts).flatMap(([name, count]) => [element('dt', name), element('dd', String(count))])
    find('#counts').replaceChildren(...rows)
  }

  #placeTags(): void {
    for (const { body, point, tag } of this.#chosen) {
      const [stage, { x, y }] = [find('#stage').getBoundingClientRect(), this.view.locate(body, point)]
      tag.hidden = body.world === null
      Object.assign(tag.style, { left: `${x - stage.x}px`, top: `${y - stage.y}px` })
    }
  }

  #explain(): { reason: string; message: string } {
    const [a, b] = this.#chosen.map(({ body }) => body as Body)
    if (!b)
      return {
        reason: '',
        message: a ? `Body ${a.id} is chosen. Click another.` : 'Click two bodies, and the engine will explain.',
      }
    const { broadphase } = this.#world
    const { reason, message } = this.#world.explain(a, b)
    return {
      reason,
      message: broadphase instanceof GridBroadphase ? `${message} ${describeBuckets(broadphase, a, b)}` : message,
    }
  }
}
