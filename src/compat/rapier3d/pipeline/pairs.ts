// The engine's pairs, as those of colliders. Two colliders have one for each two of their pieces that are near.
import { Vec3 } from '../../../3d/maths/vec3'
import { listPairsOf } from '../../../core/collision/marks'
import type { PairCursor } from '../../../core/collision/pair-cursor'
import type { Collider } from '../geometry/collider'
import { type ColliderState, stateOf } from '../geometry/collider-state'

export type State = ColliderState<Collider>

export const sidesOf = ({ a, b }: PairCursor): [State, State] => [stateOf(a.shape), stateOf(b.shape)]

export const byHandle = (a: State, b: State): number => a.handle - b.handle

/** The same in either order. */
export const keyOf = (a: State, b: State): string =>
  a.handle < b.handle ? `${a.handle} ${b.handle}` : `${b.handle} ${a.handle}`

export const hasSensor = (a: State, b: State): boolean => a.settings.isSensor || b.settings.isSensor

/** Points the cursor at each pair of a collider, or at each that it has with a partner. The visitor must run no user code. */
export function eachPair(own: State, partner: State | null, visit: (pair: PairCursor, other: State) => void): void {
  if (own.isRemoved || !own.isInEngine || (partner && (partner.isRemoved || !partner.isInEngine))) return
  const { tables, pair } = own.body.scene.core
  for (const address of listPairsOf(tables, own.body.core, partner?.body.core)) {
    const [a, b] = sidesOf(pair.at(address))
    const other = a === own ? b : b === own ? a : null
    if (other && (!partner || other === partner) && !own.refused?.has(other)) visit(pair, other)
  }
}

export function areTouching(a: State, b: State): boolean {
  let touches = false
  eachPair(a, b, (pair) => (touches ||= pair.isTouching))
  return touches
}

/** In the world. */
export interface ManifoldPoint {
  readonly on1: Vec3
  readonly on2: Vec3
  readonly distance: number
  /** In the last step, along the normal, and across it on the second collider. */
  readonly impulse: number
  readonly friction: Vec3
}

export interface Manifold {
  /** From the first collider to the second. */
  readonly normal: Vec3
  readonly points: ManifoldPoint[]
  readonly friction: number
  readonly restitution: number
  /** The triangle or the face of each, or −1. */
  readonly faces: readonly number[]
}

/** Of the cursor's pair, with one of its colliders as the first. */
export function manifoldsOf(pair: PairCursor, first: State): Manifold[] {
  const [a, b] = sidesOf(pair)
  const isFlipped = a !== first
  const sign = isFlipped ? -1 : 1
  const { dt } = first.body.scene.engine
  const points = pair.points.slice(0, pair.readPoints(Infinity))
  // The points have the forces of the last substep, and the pair has the impulse of the whole step, with that of a bounce.
  const load = points.reduce((sum, { force }) => sum + force, 0)
  const manifolds = new Map<number, Manifold>()
  const at = ({ body }: State, anchor: number[]): Vec3 => body.settledCentre.vadd(new Vec3(...anchor))
  for (const point of points) {
    if (!manifolds.has(point.manifold)) {
      const { friction, restitution } = pair
      const faces = [pair.faceAt(point, isFlipped), pair.faceAt(point, !isFlipped)]
      manifolds.set(point.manifold, {
        normal: new Vec3(...point.normal).scale(sign),
        points: [],
        friction,
        restitution,
        faces,
      })
    }
    const [onA, onB] = [at(a, point.anchorA), at(b, point.anchorB)]
    manifolds.get(point.manifold)!.points.push({
      on1: isFlipped ? onB : onA,
      on2: isFlipped ? onA : onB,
      distance: point.separation,
      impulse: pair.impulse * (load > 0 ? point.force / load : 1 / points.length),
      friction: new Vec3(...point.frictionForce).scale(sign * dt),
    })
  }
  return [...manifolds.values()]
}
