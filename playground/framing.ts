// Where to point the camera in a world that says nothing about it.
import { Body } from 'clatter-physics/2d'
import type { AnyBody, AnyWorld, Focus } from '../scenes/scene'

/** In a view that is more than this many times the bulk of what moves, it is lost from sight. */
const MAX_EMPTINESS = 12
/** The share of the bodies, on each side, that may have strayed out of view. */
const STRAYS = 0.02
/** Only a plane is larger. */
const MAX_RADIUS = 1e9

interface Box {
  centre: number[]
  size: number[]
}

export const isBounded = ({ boundingRadius }: AnyBody): boolean => boundingRadius < MAX_RADIUS

/** A plane has no bounds, and stands for the one point of it that is known. */
function cornersOf(body: AnyBody): number[][] {
  const { aabb, position } = body
  return (isBounded(body) ? [aabb.lowerBound, aabb.upperBound] : [position, position]).map((corner) => corner.toArray())
}

function boxRound(bodies: AnyBody[]): Box {
  const corners = bodies.flatMap(cornersOf)
  const strays = 2 * Math.floor(STRAYS * bodies.length)
  const spans = [0, 1, 2].map((axis) => {
    const places = corners.map((corner) => corner[axis] ?? 0).sort((a, b) => a - b)
    return [places[strays] ?? 0, places.at(-1 - strays) ?? 0]
  })
  return { centre: spans.map(([low, high]) => (low + high) / 2), size: spans.map(([low, high]) => high - low) }
}

/** The axis along which gravity pulls hardest, and y if it does not pull. */
export function verticalAxis({ gravity }: AnyWorld): number {
  const pulls = gravity.toArray().map(Math.abs)
  return gravity.isZero() ? 1 : pulls.indexOf(Math.max(...pulls))
}

/**
 * It takes in the whole world, or else all that moves, provided that this is not lost in the view. In a world that is too
 * empty for either, it follows the heaviest body.
 */
export function frame(world: AnyWorld): { focus: Focus; follow?: AnyBody } {
  const vertical = verticalAxis(world)
  const up: Focus['up'] = [0, 0, 0]
  up[vertical] = world.gravity.toArray()[vertical] > 0 ? -1 : 1

  const solid = (world.bodies as AnyBody[]).filter(({ shapes }) => shapes.length > 0)
  const moving = solid.filter((body) => body.type === Body.DYNAMIC && isBounded(body))
  /** The side of a square that they would fill. */
  const bulk = 2 * Math.sqrt(moving.reduce((sum, { boundingRadius }) => sum + boundingRadius ** 2, 0))

  // A lone body that is far from all else is about to leave any view of it.
  const box = (moving.length > 1 ? [solid, moving] : [solid])
    .map(boxRound)
    .find(({ size }) => bulk === 0 || Math.max(...size) < MAX_EMPTINESS * bulk)
  if (!box) {
    const follow = moving.reduce((heaviest, body) => (body.mass > heaviest.mass ? body : heaviest))
    return { follow, focus: { x: 0, y: 0, width: 5 * bulk, height: 3 * bulk, up } }
  }
  const [x, y, z] = box.centre
  const margin = bulk || world.unitsPerMeter
  const width = 1.2 * Math.hypot(...box.size.filter((_, axis) => axis !== vertical)) + margin
  const height = 1.2 * box.size[vertical] + margin
  return { focus: { x, y, z, width, height: Math.max(height, width / 2), up } }
}
