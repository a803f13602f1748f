import { type Body, Cylinder, HingeConstraint, LockConstraint, Quaternion, Vec3, type World } from 'clatter-physics/3d'
import type { Scene, Stage } from '../scene'
import { add, addFloor, createWorld, cuboid, pivotsAt } from './parts'

// In metres. The arm is built pointing straight up.
const SHOULDER = 0.7
/** Of the upper arm, and of the forearm. */
const REACH = 1.4
const ELBOW = SHOULDER + REACH
const WRIST = ELBOW + REACH
/** From the wrist to the face of the suction cup. */
const HAND = 0.4
export const CRATE = 0.4
/** The height at which the cup travels, with a crate below it and clear of the stack. */
const CRUISE = 1.85

/** Where the crates start, and where they go, as x and z. */
const PICKS = [
  [-1.9, 0.2],
  [-1.5, 1],
  [-0.8, 1.6],
  [0, 1.8],
]
export const STACK = [1.7, 0.5]

/** In seconds. The arm moves for most of it, and then waits for its servos to settle. */
const LEG = 1
const MOVING = 0.75
/** For each crate: over it, down, up, over the stack, down, up. */
const LEGS = 6

// `Math.atan2` may differ between browsers in its last bit. The engine's rotation does not.
const atan2 = (y: number, x: number): number => (Math.sign(y) * new Quaternion(y, 0, 0, x).toAxisAngle()[1]) / 2

/** A place for the cup: its bearing about y, its distance from the column and its height. */
function placeAt([x, z]: number[], height: number): Vec3 {
  return new Vec3(atan2(-z, x), Math.sqrt(x * x + z * z), height)
}

const ROUTE = PICKS.flatMap((pick, i) => [
  ...[CRUISE, CRATE, CRUISE].map((height) => placeAt(pick, height)),
  ...[CRUISE, (i + 1) * CRATE, CRUISE].map((height) => placeAt(STACK, height)),
])

/** The six angles that put the cup at a place, facing down and square to the world's axes. */
function anglesFor({ x: bearing, y: distance, z: height }: Vec3): number[] {
  const rise = height + HAND - SHOULDER
  const half = Math.sqrt(distance * distance + rise * rise) / 2
  const bend = atan2(Math.sqrt(REACH * REACH - half * half), half)
  const lean = atan2(distance, rise) - bend
  return [bearing, -lean, -2 * bend, 0, lean + 2 * bend - Math.PI, bearing]
}

/** Starts and ends gently. The first leg unfolds the arm. */
function anglesAt(time: number): number[] {
  const leg = Math.min(Math.floor(time / LEG), ROUTE.length - 1)
  const t = Math.min((time - leg * LEG) / MOVING, 1)
  const share = t * t * (3 - 2 * t)
  if (leg === 0) return anglesFor(ROUTE[0]).map((angle) => share * angle)
  return anglesFor(ROUTE[leg - 1].lerp(ROUTE[leg], share))
}

function addArm(world: World): HingeConstraint[] {
  const drum = (radius: number, bottom: number, top: number, mass: number): Body =>
    add(world, new Cylinder(radius, radius, top - bottom, 16), 0, (bottom + top) / 2, 0, mass)
  const beam = (width: number, bottom: number, top: number, mass: number): Body =>
    add(world, cuboid(width, top - bottom, width), 0, (bottom + top) / 2, 0, mass)
  const links: [link: Body, height: number, axis: Vec3, torque: number][] = [
    [drum(0.28, 0.2, SHOULDER + 0.1, 60), 0.2, Vec3.UNIT_Y, 8000],
    [beam(0.24, SHOULDER, ELBOW, 40), SHOULDER, Vec3.UNIT_Z, 8000],
    [beam(0.19, ELBOW, ELBOW + 0.6, 15), ELBOW, Vec3.UNIT_Z, 4000],
    [drum(0.075, ELBOW + 0.6, WRIST, 8), ELBOW + 0.6, Vec3.UNIT_Y, 1000],
    [beam(0.13, WRIST, WRIST + HAND - 0.08, 3), WRIST, Vec3.UNIT_Z, 1000],
    [drum(0.15, WRIST + HAND - 0.08, WRIST + HAND, 1), WRIST + HAND - 0.08, Vec3.UNIT_Y, 200],
  ]
  let last = drum(0.45, 0, 0.2, 0)
  return links.map(([link, height, axis, torque]) => {
    const pivots = pivotsAt(last, link, new Vec3(0, height, 0))
    const servo = new HingeConstraint(last, link, { ...pivots, axisA: axis, axisB: axis })
    servo.setMotorMaxForce(torque)
    world.addConstraint(servo)
    last = link
    return servo
  })
}

export const robotArm: Scene<Stage<World> & { crates: Body[] }> = {
  title: 'Robot arm',
  description: 'Six hinges with motor targets stack crates of 20 kg. The suction cup is a lock.',
  focus: { x: 0, y: 1.2, width: 6.5, height: 4.6 },
  create() {
    const world = createWorld()
    addFloor(world)
    const servos = addArm(world)
    const cup = servos[5].bodyB
    const crates = PICKS.map(([x, z]) => add(world, cuboid(CRATE, CRATE, CRATE), x, CRATE / 2, z, 20))

    world.addEventListener('postStep', () => {
      anglesAt(world.time).forEach((angle, i) => servos[i].setMotorTarget(angle))
      const leg = Math.floor(world.time / LEG)
      const load = leg % LEGS >= 2 && leg % LEGS < 5 ? crates[Math.floor(leg / LEGS)] : undefined
      const grip = world.constraints.find((joint) => joint instanceof LockConstraint)
      // A cup cannot take a crate that has been moved from under it.
      if (load && !grip && load.position.distanceTo(cup.position) < 0.7 * CRATE)
        world.addConstraint(new LockConstraint(cup, load, { collideConnected: false }))
      if (grip && !load) world.removeConstraint(grip)
    })

    const isStacked = ({ position }: Body, i: number): boolean =>
      position.distanceTo(new Vec3(STACK[0], (i + 0.5) * CRATE, STACK[1])) < 0.05
    return { world, crates, report: () => `${crates.filter(isStacked).length} of ${crates.length} crates stacked` }
  },
}
