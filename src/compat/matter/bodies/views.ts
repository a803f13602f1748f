// Live vectors. To a program they are plain `{ x, y }` objects, but reading one asks the body, and writing one tells
// it.
import { coreBehindProxy, PrivateFieldsOn, showCoreToProxies } from '../../../core/hidden'
import { outOfLine } from '../../../core/out-of-line'
import { sharedEdits } from '../../../core/shared-edits'
import { INSPECT, type VectorSource } from '../../../core/vector-view'
import type { Bounds } from '../geometry/bounds'
import type { Vector } from '../geometry/vector'
import { acceptsVector } from '../support/input'
import { cornerAt } from './figure'
import { At, toLocal } from './outline'
import { type BodyState, stateOf } from './state'
import { setPosition, setPositionPrev, setVelocity } from './transform'

const AS_DATA = {
  value(this: Vector): Vector {
    return { ...this }
  },
}

/** What a vector would be with one component written. */
const withComponent = (source: VectorSource, index: number, value: number): Vector =>
  index === 0 ? { x: value, y: source.read(1) } : { x: source.read(0), y: value }

class PositionSource implements VectorSource {
  constructor(private readonly state: BodyState) {}

  read(index: number): number {
    return index === 0 ? this.state.x : this.state.y
  }

  write(index: number, value: number): void {
    setPosition(this.state, withComponent(this, index, value))
  }
}

class VelocitySource implements VectorSource {
  constructor(private readonly state: BodyState) {}

  read(index: number): number {
    return index === 0 ? this.state.velocityX : this.state.velocityY
  }

  write(index: number, value: number): void {
    setVelocity(this.state, withComponent(this, index, value))
  }
}

class PositionPrevSource implements VectorSource {
  constructor(private readonly state: BodyState) {}

  read(index: number): number {
    const { state } = this
    return index === 0 ? state.x - state.velocityX * state.deltaRatio : state.y - state.velocityY * state.deltaRatio
  }

  write(index: number, value: number): void {
    setPositionPrev(this.state, withComponent(this, index, value))
  }
}

/** A vertex, or a corner of the bounds. `at` is where its x is in the body's `worldCoordinates`. */
class OutlineSource implements VectorSource {
  constructor(
    private readonly state: BodyState,
    private readonly at: number,
  ) {}

  read(index: number): number {
    return this.state.worldCoordinates[this.at + index]
  }

  write(index: number, value: number): void {
    const { state, at } = this
    // Bounds always follow the vertices, so `Bounds.update(body.bounds, …)` has nothing to do.
    if (at < At.Vertices) return
    const vertex = withComponent(this, index, value)
    if (!acceptsVector(state.body, 'vertices', vertex)) return
    state.outline.editPoints()[(at - At.Vertices) / 2] = cornerAt(toLocal(state.root, vertex))
    state.markReshaped()
  }
}

/** The accessors of one kind of view. */
interface Kind {
  /** Makes plain objects with a hidden class of their own. Were that shared, other accessors would make them slow. */
  Blank: new () => object
  x: PropertyDescriptor
  y: PropertyDescriptor
}

type Getter = (this: object) => number

function kindOf(getX: Getter, getY: Getter): Kind {
  const accessor = (get: Getter, index: number): PropertyDescriptor => ({
    enumerable: true,
    configurable: true,
    get,
    set(this: object, value: number): void {
      View.sourceOf(this).write(index, value)
    },
  })
  const Blank = function (): void {} as unknown as Kind['Blank']
  Blank.prototype = Object.prototype
  return { Blank, x: accessor(getX, 0), y: accessor(getY, 1) }
}

/** A view reads the body's state itself. It goes through its source for writes, and for reads through a proxy. */
class View extends PrivateFieldsOn {
  readonly #coordinates: number[]
  readonly #at: number
  readonly #state: BodyState
  readonly #source: VectorSource

  constructor(kind: Kind, source: VectorSource, state: BodyState, at = 0) {
    super(new kind.Blank())
    this.#source = showCoreToProxies(this, source)
    this.#state = state
    this.#coordinates = state.outline.coordinates
    this.#at = at
    Object.defineProperty(this, 'x', kind.x)
    Object.defineProperty(this, 'y', kind.y)
    Object.defineProperty(this, INSPECT, AS_DATA)
  }

  static sourceOf(view: object): VectorSource {
    return #source in view ? view.#source : coreBehindProxy(view)
  }

  // Games read these in their inner loops. Each kind has getters of its own, which the compiler then inlines whole.

  static readonly POSITION = kindOf(
    function () {
      return #state in this ? this.#state.x : readSource(this, 0)
    },
    function () {
      return #state in this ? this.#state.y : readSource(this, 1)
    },
  )

  static readonly VELOCITY = kindOf(
    function () {
      return #state in this ? this.#state.velocityX : readSource(this, 0)
    },
    function () {
      return #state in this ? this.#state.velocityY : readSource(this, 1)
    },
  )

  static readonly OUTLINE = kindOf(
    function () {
      return #at in this && this.#coordinates[At.Stamp] === sharedEdits.poses
        ? this.#coordinates[this.#at]
        : +readSource(this, 0)
    },
    function () {
      return #at in this && this.#coordinates[At.Stamp] === sharedEdits.poses
        ? this.#coordinates[this.#at + 1]
        : +readSource(this, 1)
    },
  )

  static readonly OTHER = kindOf(
    function () {
      return readSource(this, 0)
    },
    function () {
      return readSource(this, 1)
    },
  )
}

const readSource = (view: object, index: number): number => View.sourceOf(view).read(index)

const viewOf = (kind: Kind, source: VectorSource, state: BodyState, at?: number): Vector =>
  new View(kind, source, state, at) as object as Vector

const outlineView = (state: BodyState, at: number): Vector =>
  viewOf(View.OUTLINE, new OutlineSource(state, at), state, at)

export const positionView = outOfLine((body: object): Vector => {
  const state = stateOf(body)
  return viewOf(View.POSITION, new PositionSource(state), state)
})

export const velocityView = outOfLine((body: object): Vector => {
  const state = stateOf(body)
  return viewOf(View.VELOCITY, new VelocitySource(state), state)
})

export const positionPrevView = (state: BodyState): Vector => viewOf(View.OTHER, new PositionPrevSource(state), state)

// These two bring the coordinates up to date. The vectors would see to that, but are quicker if they never have to.

export const boundsOf = outOfLine((state: BodyState): Bounds => {
  state.refreshOutline()
  return (state.boundsView ??= { min: outlineView(state, At.MinX), max: outlineView(state, At.MaxX) })
})

export const verticesOf = outOfLine((state: BodyState): Vector[] => {
  state.refreshOutline()
  return (state.vertexViews ??= vertexViews(state))
})

function vertexViews(state: BodyState): Vector[] {
  return state.outline.points.map((_, index) =>
    Object.assign(outlineView(state, At.Vertices + 2 * index), { index, body: state.body, isInternal: false }),
  )
}

/** Before the vertices are replaced: those that a program still has keep their last positions. */
export function releaseVertices(state: BodyState): void {
  if (!state.vertexViews) return
  for (const vertex of state.vertexViews) {
    Object.defineProperties(vertex, { x: { value: vertex.x, writable: true }, y: { value: vertex.y, writable: true } })
  }
  state.vertexViews = null
}
