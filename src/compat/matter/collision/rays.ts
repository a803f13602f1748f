// Rays against a list of bodies: through an engine's tree when the list is long and in use, and else body by body.
import { Vec2 } from '../../../2d/maths/vec2'
import type { Shape } from '../../../2d/shapes'
import type { Body } from '../bodies/body'
import { At } from '../bodies/outline'
import { isHiddenFromQueries } from '../bodies/rigid-body'
import { partOf } from '../bodies/shapes'
import { type BodyHost, type BodyState, stateOf } from '../bodies/state'
import { isPreviewing, RayCaster, type RayCollector } from '../engine-access'
import { Vector } from '../geometry/vector'
import { boundsMargin } from './bounds-tests'
import { haveSameBodies, MIN_LOOKUP_LENGTH } from './packed-bounds'
import { type Beam, castAtPart } from './ray-shape'

interface Hit {
  /** The body's index in the list. */
  index: number
  part: BodyState
  point: Vector
  normal: Vector
  distance: number
}

/** What is known of a list that rays have been cast against. */
interface ListLookup {
  /** Its contents then, so that an edit is noticed. */
  bodies: Body[]
  host: BodyHost
  revision: number
  caster: RayCaster
  /** The indices of the bodies that are in the host's tree, and of the others. */
  inTree: Map<BodyState, number>
  outsideTree: number[]
}

/** In pixels. A narrower ray is a line. */
const MIN_WIDTH = 1e-3

/** Null for a list that has been seen only once, and may never be again. */
const lookups = new WeakMap<Body[], ListLookup | null>()

function lookupFor(bodies: Body[]): ListLookup | null {
  if (bodies.length < MIN_LOOKUP_LENGTH) return null
  const known = lookups.get(bodies)
  if (known && known.host.revision === known.revision && haveSameBodies(known.bodies, bodies)) return known
  const host = known === null ? stateOf(bodies[0]).host : null
  const lookup: ListLookup | null = host && {
    bodies: [...bodies],
    host,
    revision: host.revision,
    caster: new RayCaster(host.world),
    inTree: new Map(),
    outsideTree: [],
  }
  lookup?.bodies.map(stateOf).forEach((state, index) => {
    const isInTree = state.host === host && state.root === state && !isHiddenFromQueries(state)
    if (isInTree && !lookup.inTree.has(state)) lookup.inTree.set(state, index)
    else lookup.outsideTree.push(index)
  })
  lookups.set(bodies, lookup)
  return lookup
}

export class Ray implements Beam, RayCollector {
  readonly from: Vec2
  readonly direction: Vector
  readonly length: number
  readonly halfWidth: number
  private readonly to: Vec2
  /** In the order of the list. */
  private readonly hits: Hit[] = []
  private inTree: ListLookup['inTree'] | null = null

  constructor(from: Vector, to: Vector, width: number) {
    this.from = new Vec2(+from.x, +from.y)
    this.to = new Vec2(+to.x, +to.y)
    const span = Vector.sub(this.to, this.from)
    this.length = Vector.magnitude(span)
    this.direction = this.length > 0 ? Vector.div(span, this.length) : { x: 1, y: 0 }
    this.halfWidth = width < MIN_WIDTH ? 0 : width / 2
  }

  /** The first hit on each body, in the order of the list. */
  cast(bodies: Body[]): Hit[] {
    const lookup = this.halfWidth === 0 && !isPreviewing() ? lookupFor(bodies) : null
    if (lookup) {
      this.castThroughTree(lookup)
      for (const index of lookup.outsideTree) this.castAtBody(stateOf(bodies[index]), index)
    } else for (let index = 0; index < bodies.length; index++) this.castAtBody(stateOf(bodies[index]), index)
    const nearest: Hit[] = []
    for (const hit of this.hits) {
      const last = nearest.length - 1
      if (last < 0 || nearest[last].index !== hit.index) nearest.push(hit)
      else if (hit.distance < nearest[last].distance) nearest[last] = hit
    }
    return nearest
  }

  addContaining(shape: Shape): void {
    this.addEntered(shape)
  }

  addEntered(shape: Shape): Hit | null {
    const part = partOf(shape)
    const index = part && this.inTree!.get(part.root)
    return index === undefined ? null : this.add(index, part!)
  }

  private castThroughTree({ host, inTree, caster }: ListLookup): void {
    this.inTree = inTree
    host.flushGeometry()
    caster.castAll(this.from, this.to, this)
  }

  private castAtBody(state: BodyState, index: number): void {
    if (!this.mayCross(state)) return
    for (const part of state.collidingParts) {
      const hit = castAtPart(this, part)
      if (hit) Object.assign(this.add(index, part), hit)
    }
  }

  /** Tests the bounds along both axes and across the ray. */
  private mayCross(state: BodyState): boolean {
    const { from, to, direction } = this
    const box = state.worldCoordinates
    const margin = boundsMargin(box) + this.halfWidth
    const halfX = (box[At.MaxX] - box[At.MinX]) / 2 + margin
    const halfY = (box[At.MaxY] - box[At.MinY]) / 2 + margin
    const offX = (box[At.MinX] + box[At.MaxX] - from.x - to.x) / 2
    const offY = (box[At.MinY] + box[At.MaxY] - from.y - to.y) / 2
    if (Math.abs(offX) > halfX + Math.abs(to.x - from.x) / 2 || Math.abs(offY) > halfY + Math.abs(to.y - from.y) / 2)
      return false
    return (
      Math.abs(offX * direction.y - offY * direction.x) <= halfX * Math.abs(direction.y) + halfY * Math.abs(direction.x)
    )
  }

  /** A hit at the start of the ray, until it is told otherwise. */
  private add(index: number, part: BodyState): Hit {
    const hit = { index, part, point: Vector.clone(this.from), normal: Vector.neg(this.direction), distance: 0 }
    const { hits } = this
    let at = hits.push(hit) - 1
    for (; at > 0 && hits[at - 1].index > index; at--) hits[at] = hits[at - 1]
    return (hits[at] = hit)
  }
}
