// Sensors, and the two kinds of event in a queue.
import { times, v } from '../lib/maths.js'

/** Drains the collision events as words, whichever collider of a pair comes first. */
function drain(queue, colliders) {
  const nameOf = (handle) => Object.keys(colliders).find((name) => colliders[name].handle === handle)
  const words = []
  queue.drainCollisionEvents((a, b, started) => words.push(`${[a, b].map(nameOf).sort().join('+')} ${started}`))
  return words.sort()
}

export default {
  'events: a body falls through a sensor'({ R, C, scene, near, same }) {
    const { world, drop, put, run } = scene()
    const sensor = put(C.cuboid(2, 1, 2).setSensor(true).setActiveEvents(R.ActiveEvents.COLLISION_EVENTS), [0, -3])
    const ball = drop([0], C.ball(0.5)).collider(0)
    const [queue, log, steps] = [new R.EventQueue(true), [], []]
    function after(step) {
      for (const words of drain(queue, { sensor, ball })) {
        let [manifolds, partners] = [0, 0]
        world.contactPair(sensor, ball, () => manifolds++)
        if (words.endsWith('true')) world.intersectionPairsWith(sensor, (other) => (partners += other === ball))
        log.push([
          words,
          world.intersectionPair(sensor, ball),
          world.intersectionPair(ball, sensor),
          manifolds,
          partners,
        ])
        steps.push(step)
      }
    }
    run(70, { queue, after })
    same('events, and the pair at each', log)
    near('their steps', steps, 1.5, [33, 57])
    near('the fall is not slowed', ball.parent().linvel().y, 0.01, -70 / 6)
  },

  'events: collisions begin and end for each collider that asks'({ R, C, scene, same }) {
    const { world, drop, cube, floor, run } = scene()
    const loud = (x) => cube().setTranslation(x, 0, 0).setActiveEvents(R.ActiveEvents.COLLISION_EVENTS)
    const [ground, table, single] = [floor(), drop([0, 0.6], loud(-1), loud(1)), drop([5, 0.6], loud(0))]
    const names = { ground, left: table.collider(0), right: table.collider(1), single: single.collider(0) }
    names.quiet = drop([9, 0.6], C.ball(0.5)).collider(0)
    const queue = new R.EventQueue(false)
    const events = (steps) => (run(steps, { queue }), drain(queue, names))
    same('landing', events(40))
    same('resting', events(20))
    table.applyImpulse(v(0, 8), true)
    same('jumping', events(10))
    world.removeRigidBody(single)
    same('removed while touching', events(2))
    const forgetful = new R.EventQueue(true)
    run(80, { queue: forgetful })
    same('a queue that drains itself', drain(forgetful, names))
    table.applyImpulse(v(0, 8), true)
    run(10, { queue })
    queue.clear()
    same('a cleared queue', drain(queue, names))
    queue.free()
  },

  'events: contact forces and their threshold'({ R, scene, near, same }) {
    const { drop, cube, floor, run } = scene()
    const ground = floor()
    const made = [
      [3, 0],
      [3, 60],
      [9, 60],
    ].map(([mass, threshold], i) => {
      const desc = cube()
        .setMass(mass)
        .setActiveEvents(R.ActiveEvents.CONTACT_FORCE_EVENTS)
        .setContactForceEventThreshold(threshold)
      return drop([3 * i, 0.5], desc).collider(0).handle
    })
    drop([20, 0.5])
    const [queue, reported] = [new R.EventQueue(true), []]
    run(60)
    run(1, { queue })
    queue.drainContactForceEvents((event) => {
      const sign = event.collider1() === ground.handle ? 1 : -1
      const index = made.indexOf(sign > 0 ? event.collider2() : event.collider1())
      const weight = index ? 90 : 30
      reported.push(index)
      near(`force ${index}, in weights`, times(event.totalForce(), sign / weight), 0.05, v(0, 1))
      near(`magnitude ${index}, in weights`, event.totalForceMagnitude() / weight, 0.05, 1)
      near(`greatest ${index}, in weights`, event.maxForceMagnitude() / weight, 0.15, 0.25)
      near(`direction ${index}`, times(event.maxForceDirection(), sign), 0.01, v(0, 1))
    })
    same('reported', reported.sort())
  },
}
