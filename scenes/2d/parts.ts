import { Body, Box, type Shape, Vec2, World } from 'clatter-physics/2d'

export const rectangle = (width: number, height: number): Box => new Box(new Vec2(width / 2, height / 2))

export function createWorld(): World {
  const world = new World({ gravity: new Vec2(0, -9.81) })
  world.defaultContactMaterial.friction = 0.6
  return world
}

/** Adds a body of one shape. With no mass it is static. */
export function add(world: World, shape: Shape, x: number, y: number, mass = 0): Body {
  const body = new Body({ shape, mass, position: new Vec2(x, y) })
  world.addBody(body)
  return body
}

/** The options that put a joint at one point of the world. */
export function pivotsAt(a: Body, b: Body, x: number, y: number): { pivotA: Vec2; pivotB: Vec2 } {
  const point = new Vec2(x, y)
  return { pivotA: a.pointToLocalFrame(point), pivotB: b.pointToLocalFrame(point) }
}
