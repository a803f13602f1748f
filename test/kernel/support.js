// A world that takes the kernel down most of its paths, and a record of all that can be seen of it.
import { createHash } from 'node:crypto'
import { WorldField } from '../../src/bridge/generated/layout.ts'
import { kernelOf, tablesOf } from '../support/internals.js'
import { DT } from '../support/kit.js'

const STEPS = 150

/** Above zero, jobs are cut into tiny blocks. */
export function setScheduleSeed(world, seed) {
  kernelOf(world).heap.i32[(tablesOf(world).record.address + WorldField.scheduleSeed) >> 2] = seed
}

/** Fills all that a snapshot leaves out with rubbish. */
export function spoilDeadRanges(world) {
  const { exports, heap } = kernelOf(world)
  const count = exports.listDeadRanges()
  const words = new Int32Array(heap.bytes(exports.listData(), 8 * count).slice().buffer)
  for (let i = 0; i < count; i++) heap.bytes(words[2 * i], words[2 * i + 1]).fill(0xff)
}

function addTerrain({ C, is3D, vec, add }, world) {
  const shape = is3D
    ? new C.Trimesh([-6, 1, -3, 0, 0, -3, 6, 1, -3, -6, 1, 3, 0, 0, 3, 6, 1, 3], [0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5])
    : new C.Chain([vec(-6, 1), vec(-2, 0), vec(2, 0), vec(6, 1)])
  add(world, shape, 0, 30, 0)
}

/** Two walk over the mesh, into what lies there and into each other, and one lands on the heap. */
function addCharacters({ C, vec }, world) {
  const shape = new C.Capsule(0.3, 1)
  for (const [x, y, speed] of [
    [25, 1, 4],
    [35, 1, -4],
    [30, 3, 0],
  ]) {
    world.addBody(new C.Character({ shape, position: vec(x, y + 0.81), walkVelocity: vec(speed, 0) }))
  }
}

/** Stacks on tiles, a slab with more contacts than there are colours, joints, a mesh, bounces, a moving wall and characters. */
function build(kit) {
  const { C, vec, box, ball, add } = kit
  const world = kit.makeWorld({ allowSleep: true })
  world.defaultContactMaterial.restitution = 0.3
  // The residual then decides how many iterations there are.
  Object.assign(world.solver, { iterations: 20, tolerance: 0.5 })
  const drowsy = { sleepTimeLimit: 0.15, sleepSpeedLimit: 0.4 }
  for (let x = -20; x < 20; x++) add(world, box(0.5, 0.5, 3), 0, x + 0.5, -0.5)
  const stacked = Array.from({ length: 72 }, (_, i) => {
    const [column, level] = [Math.floor(i / 3), i % 3]
    return add(world, i % 7 ? box(0.5) : ball(0.5), i % 11 ? 1 : 40, (column - 12) * 1.04, level + 0.5, drowsy)
  })
  add(world, box(10, 0.2, 1), 30, 0, 3.3, drowsy)
  for (let i = 0; i < 38; i++) add(world, box(0.2), 0.5, i / 2 - 9.5, 3.75, drowsy)
  for (let i = 0; i < 60; i += 6) {
    world.addConstraint(new C.DistanceConstraint(stacked[i], stacked[i + 3]))
    world.addConstraint(new C.LockConstraint(stacked[i], stacked[i + 1]))
  }
  addTerrain(kit, world)
  for (let i = 0; i < 8; i++) add(world, i % 2 ? box(0.4) : ball(0.4), 1, 26 + i, 2, kit.turned(i))
  add(world, box(0.5), 0, 13.2, 0.6, { type: C.Body.KINEMATIC, velocity: vec(-0.8, 0) })
  addCharacters(kit, world)
  return { world, stacked }
}

/** Returns the hash, the residual and the events of each step, and then a digest of the world's bytes. `beforeStep` is given the world and the step's number. */
export function play(kit, beforeStep) {
  const { world, stacked } = build(kit)
  const trace = []
  for (const type of ['beginContact', 'endContact']) {
    world.addEventListener(type, ({ bodyA, bodyB }) => trace.push(`${type} ${bodyA.index} ${bodyB.index}`))
  }
  for (const body of world.bodies) {
    for (const type of ['sleep', 'wakeup']) body.addEventListener(type, () => trace.push(`${type} ${body.index}`))
  }
  for (let step = 0; step < STEPS; step++) {
    if (step % 30 === 10) for (const body of stacked) body.sleep()
    if (step % 30 === 20) stacked[step % stacked.length].velocity.x = 40
    beforeStep?.(world, step)
    world.step(DT)
    trace.push(`${world.hash()} ${world.solver.residual} ${world.solver.sweepsUsed}`)
  }
  trace.push(createHash('sha256').update(world.toBytes()).digest('hex'))
  return trace
}
