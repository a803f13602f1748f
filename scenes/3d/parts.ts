import { Body, Box, Plane, type Shape, Vec3, World } from 'clatter-physics/3d'

export const cuboid = (width: number, height: number, depth: number): Box =>
  new Box(new Vec3(width / 2, height / 2, depth / 2))

export function createWorld(): World {
  const world = new World({ gravity: new Vec3(0, -9.81, 0) })
  world.defaultContactMaterial.friction = 0.6
  return world
}

/** Adds a body of one shape. With no mass it is static. */
export function add(world: World, shape: Shape, x: number, y: number, z: number, mass = 0): Body {
  const body = new Body({ shape, mass, position: new Vec3(x, y, z) })
  world.addBody(body)
  return body
}

/** Planes and heightfields face +z. This turns one to face up. */
export function faceUp(body: Body): void {
  body.quaternion.setFromAxisAngle(Vec3.UNIT_X, -Math.PI / 2)
}

export function addFloor(world: World, y = 0): void {
  faceUp(add(world, new Plane(), 0, y, 0))
}

/** The options that put a joint at one point of the world. */
export function pivotsAt(a: Body, b: Body, point: Vec3): { pivotA: Vec3; pivotB: Vec3 } {
  return { pivotA: a.pointToLocalFrame(point), pivotB: b.pointToLocalFrame(point) }
}
