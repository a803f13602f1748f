// A world of two stand-ins, in which the engine tests shapes whichever world their bodies are in, or if they are in none.
import { Body as RigidBody } from '../../../2d/body'
import { Vec2 } from '../../../2d/maths/vec2'
import { World } from '../../../2d/world'
import { solidOf } from '../bodies/physics'
import type { BodyState } from '../bodies/state'
import { PIXELS_PER_METER } from '../support/units'
import type { Side } from './contacts'

let bench: { world: World; stands: RigidBody[] } | undefined

function createBench(): { world: World; stands: RigidBody[] } {
  const world = new World({ unitsPerMeter: PIXELS_PER_METER })
  const stands = [new RigidBody(), new RigidBody()]
  for (const stand of stands) world.addBody(stand)
  return { world, stands }
}

/** Runs a test with one or two parts standing where they are in their own worlds. Null if one has no shape. */
export function onBench<T>(parts: BodyState[], test: (world: World, sides: Side[]) => T | null): T | null {
  const solids = parts.map(solidOf)
  if (solids.includes(null)) return null
  const { world, stands } = (bench ??= createBench())
  const sides = solids.map((solid, i) => {
    const [{ shape, offset }, { rigid }, stand] = [solid!, parts[i].root, stands[i]]
    const owner = shape.body
    stand.position = rigid.position
    stand.angle = rigid.angle
    stand.addShape(shape, new Vec2(offset.x, offset.y))
    shape.body = owner
    return { rigid: stand, shape }
  })
  try {
    world.simulation.flush()
    return test(world, sides)
  } finally {
    for (const stand of stands) stand.core.setPlacements([])
    world.simulation.flush()
  }
}
