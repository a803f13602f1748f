// A world with some of everything that has state, caught in motion. The fixtures were written from it.
import { DT } from '../support/kit.js'

function terrain({ C, vec, is3D }) {
  const bump = (i, j = 0) => ((i * 7 + j * 3) % 4) / 20
  const row = Array.from({ length: 12 }, (_, i) => i)
  if (!is3D) return new C.Chain(row.map((i) => vec(i, bump(i))))
  const vertices = row.flatMap((i) => [0, 1, 2].flatMap((j) => [i, bump(i, j), 2 * j - 2]))
  const indices = row.slice(1).flatMap((i) => [0, 1].flatMap((j) => [-3, -2, 0, 0, -2, 1].map((k) => 3 * i + j + k)))
  return new C.Trimesh(vertices, indices)
}

export function match(kit, steps = 75) {
  const { C, vec, box, ball, add, is3D } = kit
  const world = kit.makeWorld({ userData: { name: 'match' } })
  kit.addGround(world)
  add(world, terrain(kit), 0, 10, 0.1)
  add(world, box(1), 0, 0, 1, { isTrigger: true })
  for (let i = 0; i < 6; i++) add(world, box(0.5, 0.1), 0, i - 10, 0.1)
  const sleeper = add(world, box(0.5), 1, -20, 0.5, { sleepTimeLimit: 0.1 })

  const bouncy = new C.Material({ restitution: 0.4, rollingResistance: 0.05 })
  const shapes = [
    ball(0.3),
    box(0.25),
    new C.Capsule(0.15, 0.4),
    is3D ? new C.Cylinder(0.3, 0.2, 0.5, 7) : box(0.3, 0.1),
  ]
  const heap = Array.from({ length: 28 }, (_, i) =>
    add(world, shapes[i % 4], 1 + (i % 3), (i < 20 ? 0 : 14) + 0.55 * (i % 4) + i / 90, 1 + 0.7 * ((i % 20) >> 2), {
      material: i % 5 ? null : bouncy,
    }),
  )
  heap[1].addShape(ball(0.2), vec(0.2, 0.1))
  add(world, box(0.7, 0.2), 1, -10, 0.4, { velocity: vec(5, 0) })

  let above = new C.Body({ position: vec(-30, 6) })
  for (let i = 0; i < 5; i++) {
    const link = add(world, box(0.4, 0.1, 0.1), i < 4 ? 1 : 200, i - 29.5, 6)
    const pivots = { pivotA: vec(i ? 0.5 : 0, 0), pivotB: vec(-0.5, 0), axisA: vec(0, 0, 1), axisB: vec(0, 0, 1) }
    world.addConstraint(new C.HingeConstraint(above, link, { ...pivots, limits: { lower: -1.2, upper: 1.2 } }))
    above = link
  }
  world.constraints[1].setMotorTarget(0.5)
  world.addConstraint(new C.DistanceConstraint(above, add(world, ball(0.2), 30, -24, 6)))
  world.addBody(new C.Character({ shape: new C.Capsule(0.3, 1), position: vec(-3, 0.8), walkVelocity: vec(2, 0) }))

  for (let step = 0; step < steps; step++) {
    if (step === 30) for (const body of [heap[2], heap[9], heap[5]]) world.removeBody(body)
    if (step === 40) world.addBody(heap[9])
    world.step(DT)
  }
  return { world, heap, sleeper }
}

/** Goes on with kicks, removals and new bodies. Returns every hash and event. */
export function playOn({ vec, box, add }, world, steps) {
  const log = [world.hash()]
  const indexOf = (body) => world.bodies.indexOf(body)
  const note = ({ type, body, bodyA = body, bodyB }) => log.push(`${type} ${indexOf(bodyA)} ${indexOf(bodyB)}`)
  const types = ['beginContact', 'endContact', 'beginShapeContact', 'endShapeContact', 'sleep', 'wakeup']
  for (const type of types) world.addEventListener(type, note)
  for (let step = 0; step < steps; step++) {
    const body = world.bodies.at(-1 - ((5 * step) % world.bodies.length))
    if (step % 12 === 4) body.velocity = vec(1, 2, 0.5)
    if (step % 12 === 6) world.removeBody(body)
    if (step % 12 === 7) add(world, box(0.4), 1, 0.3, 0.5)
    world.step(DT)
    log.push(world.hash())
  }
  for (const type of types) world.removeEventListener(type, note)
  return log
}
