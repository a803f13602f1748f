// Short, calm programs against the Rapier API, each run on Rapier and on the module under test.
import { reporter } from '../lib/env.js'
import { original, rapierOptions, underTest } from './lib/env.js'
import { compare } from './lib/figures.js'
import { v } from './lib/maths.js'
import bodies from './twins/bodies.js'
import contacts from './twins/contacts.js'
import controllers from './twins/controllers.js'
import events from './twins/events.js'
import joints from './twins/joints.js'
import queries from './twins/queries.js'
import shapes from './twins/shapes.js'
import worlds from './twins/worlds.js'

/** A world with `gravity` along -y, and short ways to fill and step it. */
function sceneOf(R, gravity = 10) {
  const world = new R.World(v(0, -gravity))
  const cube = () => R.ColliderDesc.cuboid(0.5, 0.5, 0.5)
  /** A body with colliders: a cube of 1 m and 1 kg unless given. It stays awake, since Rapier stops slow bodies early. */
  function add(desc, [x, y = 0, z = 0], ...colliders) {
    const body = world.createRigidBody(desc.setTranslation(x, y, z).setCanSleep(false))
    for (const collider of colliders.length ? colliders : [cube()]) world.createCollider(collider, body)
    return body
  }
  return {
    world,
    add,
    cube,
    drop: (place, ...colliders) => add(R.RigidBodyDesc.dynamic(), place, ...colliders),
    /** A collider without a body. */
    put: (desc, [x, y = 0, z = 0]) => world.createCollider(desc.setTranslation(x, y, z)),
    /** The collider of a fixed slab whose top is at y = 0. */
    floor: () => add(R.RigidBodyDesc.fixed(), [0, -1], R.ColliderDesc.cuboid(100, 1, 100)).collider(0),
    run(steps, { before, after, queue, hooks } = {}) {
      for (let step = 1; step <= steps; step++) {
        before?.(step)
        world.step(queue, hooks)
        after?.(step)
      }
    },
  }
}

function play(program, R, recorder) {
  program({
    ...recorder,
    R,
    B: R.RigidBodyDesc,
    C: R.ColliderDesc,
    J: R.JointData,
    scene: (gravity) => sceneOf(R, gravity),
  })
}

const settings = rapierOptions()
const report = reporter(settings)
const programs = { ...bodies, ...shapes, ...contacts, ...events, ...joints, ...queries, ...controllers, ...worlds }
await compare(programs, [await original(), await underTest(settings)], play, settings, report)
report.finish()
