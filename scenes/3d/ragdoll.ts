import { type Body, Capsule, ConeTwistConstraint, HingeConstraint, Sphere, Vec3, type World } from 'clatter-physics/3d'
import { countAwake, type Scene } from '../scene'
import { add, addFloor, createWorld, cuboid, pivotsAt } from './parts'

/** A figure 1.8 m tall that faces +z, with its feet at `feet`. */
function addRagdoll(world: World, feet: Vec3): Body[] {
  const parts: Body[] = []
  const at = (across: number, height: number): Vec3 => feet.vadd(new Vec3(across, height, 0))
  const limb = (across: number, top: number, bottom: number, radius: number, mass: number): Body => {
    const body = add(
      world,
      new Capsule(radius, top - bottom - radius),
      ...at(across, (top + bottom) / 2).toArray(),
      mass,
    )
    parts.push(body)
    return body
  }
  const socket = (a: Body, b: Body, point: Vec3, angle: number): void => {
    const axes = { axisA: Vec3.UNIT_Y, axisB: Vec3.UNIT_Y }
    world.addConstraint(new ConeTwistConstraint(a, b, { ...pivotsAt(a, b, point), ...axes, angle, twistAngle: 0.4 }))
  }
  const hinge = (a: Body, b: Body, point: Vec3, lower: number, upper: number): void => {
    const axes = { axisA: Vec3.UNIT_X, axisB: Vec3.UNIT_X }
    const limits = { lower, upper }
    world.addConstraint(
      new HingeConstraint(a, b, { ...pivotsAt(a, b, point), ...axes, limits, collideConnected: false }),
    )
  }

  const chest = limb(0, 1.45, 1.15, 0.15, 16)
  const hips = limb(0, 1.15, 0.92, 0.14, 12)
  const head = add(world, new Sphere(0.13), ...at(0, 1.67).toArray(), 5)
  socket(chest, head, at(0, 1.53), 0.6)
  socket(chest, hips, at(0, 1.15), 0.5)
  for (const side of [-1, 1]) {
    const arm = limb(0.22 * side, 1.45, 1.15, 0.05, 3)
    const thigh = limb(0.09 * side, 0.88, 0.46, 0.075, 7)
    socket(chest, arm, at(0.22 * side, 1.45), 2)
    hinge(arm, limb(0.22 * side, 1.15, 0.85, 0.045, 2), at(0.22 * side, 1.15), -2.3, 0)
    socket(hips, thigh, at(0.09 * side, 0.88), 1.1)
    hinge(thigh, limb(0.09 * side, 0.46, 0.03, 0.06, 4), at(0.09 * side, 0.46), 0, 2.3)
  }
  return [head, ...parts]
}

export const ragdoll: Scene = {
  title: 'Ragdolls',
  description: 'Cone-twist joints for shoulders and hips, hinges with limits for elbows and knees.',
  focus: { x: 0, y: 1.4, width: 9, height: 6.5 },
  create() {
    const world = createWorld()
    addFloor(world)
    for (let step = 0; step < 7; step++)
      add(world, cuboid(6, 2.1 - 0.3 * step, 0.45), 0, 1.05 - 0.15 * step, 0.45 * step - 2.5)
    for (let i = 0; i < 5; i++) {
      for (const part of addRagdoll(world, new Vec3(i - 2, 2.3 + 0.3 * i, -2.5))) {
        // Joints have no friction, so without this a hanging arm would swing for minutes.
        part.angularDamping = 0.8
        part.velocity.set(0.2 * (2 - i), 0, 0.5 + 0.8 * (part.position.y - 2.3))
      }
    }
    return { world, report: () => countAwake(world) }
  },
}
