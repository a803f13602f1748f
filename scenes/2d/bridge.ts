import { type Body, Circle, HingeConstraint, Plane, Vec2, type World } from 'clatter-physics/2d'
import type { Scene, Stage } from '../scene'
import { add, createWorld, pivotsAt, rectangle } from './parts'

const PLANKS = 20
const SPAN = 14
const SAG = 1
/** In newtons: enough for the cargo, and not for a hard pull. */
const STRENGTH = 30_000

export const bridge: Scene<Stage<World> & { cargo: Body[]; joints: HingeConstraint[] }> = {
  title: 'Rope bridge',
  description: 'Planks on hinges that can break. Drag a crate down hard to snap one.',
  focus: { x: 0, y: 0, width: 21, height: 13 },
  create() {
    const world = createWorld()
    add(world, new Plane(), 0, -5)
    const [left, right] = [-1, 1].map((side) => add(world, rectangle(3, 5), side * (SPAN / 2 + 1.5), -2.5))

    // The hinges start on a parabola, close to the curve that the bridge will hang in.
    const hinge = (i: number): Vec2 => new Vec2((i / PLANKS - 0.5) * SPAN, -4 * SAG * (i / PLANKS) * (1 - i / PLANKS))
    const planks = Array.from({ length: PLANKS }, (_, i) => {
      const [from, to] = [hinge(i), hinge(i + 1)]
      const plank = add(world, rectangle(from.distanceTo(to), 0.16), (from.x + to.x) / 2, (from.y + to.y) / 2, 8)
      plank.angle = (to.y - from.y) / from.distanceTo(to)
      return plank
    })
    const joints = [...planks, right].map((body, i) => {
      const previous = planks[i - 1] ?? left
      const joint = new HingeConstraint(previous, body, pivotsAt(previous, body, hinge(i).x, hinge(i).y))
      world.addConstraint(joint)
      return joint
    })

    // The hinges of a taut bridge all bear much the same force, so with a `breakForce` each, one jerk would break most of them
    // in the same step. Here only the most loaded gives way, which takes the tension off the rest for good.
    const isBroken = (): boolean => joints.some((joint) => !joint.isEnabled)
    world.addEventListener('postStep', () => {
      const loads = joints.map((joint) => joint.reactionForce.length())
      const worst = Math.max(...loads)
      if (worst > STRENGTH && !isBroken()) joints[loads.indexOf(worst)].disable()
    })

    const cargo = [-4, -2.4, -0.8, 0.8, 2.4, 4].map((x, i) =>
      add(world, i % 3 === 2 ? new Circle(0.45) : rectangle(0.9, 0.9), x, 0.6 + 0.3 * i, 20),
    )
    function report(): string {
      if (isBroken()) return 'The bridge is broken'
      // A force is known only after a step, and a bridge that was saved asleep has had none.
      const force = joints[0].reactionForce.length()
      return force > 0 ? `${(force / 1000).toFixed(1)} kN on the left anchor` : 'The bridge is at rest'
    }
    return { world, cargo, joints, report }
  },
}
