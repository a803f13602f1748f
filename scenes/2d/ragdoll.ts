import { type Body, Capsule, Circle, HingeConstraint, Plane, type World } from 'clatter-physics/2d'
import { countAwake, type Scene } from '../scene'
import { add, createWorld, pivotsAt, rectangle } from './parts'

/** A figure 1.8 m tall, seen from the front, with its feet at (x, y). */
function addRagdoll(world: World, x: number, y: number): Body[] {
  const parts: Body[] = []
  const limb = (across: number, top: number, bottom: number, radius: number, mass: number): Body => {
    const body = add(world, new Capsule(radius, top - bottom - radius), x + across, y + (top + bottom) / 2, mass)
    parts.push(body)
    return body
  }
  const join = (a: Body, b: Body, across: number, height: number, lower: number, upper: number): void =>
    world.addConstraint(
      new HingeConstraint(a, b, { ...pivotsAt(a, b, x + across, y + height), limits: { lower, upper } }),
    )

  const chest = limb(0, 1.45, 1.15, 0.15, 16)
  const hips = limb(0, 1.15, 0.92, 0.14, 12)
  const head = add(world, new Circle(0.13), x, y + 1.67, 5)
  join(chest, head, 0, 1.53, -0.6, 0.6)
  join(chest, hips, 0, 1.15, -0.5, 0.5)
  for (const side of [-1, 1]) {
    // Limbs swing far outwards and only a little inwards.
    const range = (inwards: number, outwards: number): [number, number] =>
      side > 0 ? [-inwards, outwards] : [-outwards, inwards]
    const arm = limb(0.22 * side, 1.45, 1.15, 0.05, 3)
    const thigh = limb(0.09 * side, 0.88, 0.46, 0.075, 7)
    join(chest, arm, 0.22 * side, 1.45, ...range(0.2, 2.6))
    join(arm, limb(0.22 * side, 1.15, 0.85, 0.045, 2), 0.22 * side, 1.15, ...range(0.1, 2.2))
    join(hips, thigh, 0.09 * side, 0.88, ...range(0.3, 1.3))
    join(thigh, limb(0.09 * side, 0.46, 0.03, 0.06, 4), 0.09 * side, 0.46, ...range(2, 0.1))
  }
  return [head, ...parts]
}

export const ragdoll: Scene = {
  title: 'Ragdolls',
  description: 'Capsules on hinges with limits. Pick one up by the foot.',
  focus: { x: 0.5, y: 3, width: 11, height: 8 },
  create() {
    const world = createWorld()
    add(world, new Plane(), 0, 0)
    for (let step = 0; step < 8; step++) add(world, rectangle(0.6, 3.2 - 0.4 * step), 0.6 * step - 4, 1.6 - 0.2 * step)
    for (let i = 0; i < 4; i++) {
      for (const part of addRagdoll(world, i - 4, 3.4 + 0.5 * i)) {
        // Hinges have no friction, so without this a hanging arm would swing for minutes.
        part.angularDamping = 0.8
        part.velocity.set(1 + 0.6 * (part.position.y - 3.4), 0)
      }
    }
    return { world, report: () => countAwake(world) }
  },
}
