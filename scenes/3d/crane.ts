import {
  type Body,
  Capsule,
  HingeConstraint,
  PointToPointConstraint,
  PrismaticConstraint,
  Quaternion,
  Sphere,
  Vec3,
  type World,
} from 'clatter-physics/3d'
import type { Input, Scene, Stage } from '../scene'
import { add, addFloor, createWorld, cuboid, pivotsAt } from './parts'

// In metres and kilograms. The mast stands at the origin, and the jib starts along +x.
const HEIGHT = 11
const TROLLEY = { start: 6.5, lower: -4, upper: 3.5 }
const LINK = { count: 24, length: 0.35, mass: 2 }
const BALL = { radius: 0.8, mass: 2000 }
/** How far from the vertical the chain is let go, in radians. */
const SWING = 0.7
/** Of the trolley, in m/s. */
const SPEED = 2.5
const COLORS = { crane: '#f6bd60', chain: '#c3cddb', ball: '#ff6b4a' }

export interface Crane extends Stage<World> {
  trolley: Body
  ball: Body
  bricks: Body[]
  /** The sum of the gaps at the chain's joints, in metres. */
  stretch(): number
  control(input: Input): void
}

/** Hangs the links from the trolley in a straight line, with the ball as the last. */
function addChain(world: World, trolley: Body): PointToPointConstraint[] {
  const tilt = new Quaternion().setFromAxisAngle(Vec3.UNIT_X, -SWING)
  const along = (distance: number): Vec3 => trolley.position.vadd(tilt.vmult(new Vec3(0, -distance, 0)))
  const link = new Capsule(0.06, LINK.length - 0.1)
  let last = trolley
  return Array.from({ length: LINK.count + 1 }, (_, i) => {
    const isBall = i === LINK.count
    const { x, y, z } = along(i * LINK.length + (isBall ? BALL.radius : LINK.length / 2))
    const body = add(world, isBall ? new Sphere(BALL.radius) : link, x, y, z, isBall ? BALL.mass : LINK.mass)
    body.quaternion.copy(tilt)
    const { pivotA, pivotB } = pivotsAt(last, body, along(i * LINK.length))
    const joint = new PointToPointConstraint(last, pivotA, body, pivotB, { collideConnected: false })
    world.addConstraint(joint)
    last = body
    return joint
  })
}

/** A wall along x, in which each row is set off by half a brick. */
function addWall(world: World, x: number, z: number): Body[] {
  const brick = cuboid(1, 0.5, 0.5)
  return [5, 4, 5, 4, 5, 4, 3].flatMap((count, row) =>
    Array.from({ length: count }, (_, i) => add(world, brick, x + 1.02 * (i - (count - 1) / 2), row / 2 + 0.25, z, 60)),
  )
}

function create(): Crane {
  const world = createWorld()
  addFloor(world)
  const mast = add(world, cuboid(0.7, HEIGHT, 0.7), 0, HEIGHT / 2, 0)
  const jib = add(world, cuboid(14, 0.5, 0.5), 3.5, HEIGHT + 0.25, 0, 4000)
  jib.addShape(cuboid(1.6, 1.2, 1), new Vec3(-6, -0.4, 0))
  const trolley = add(world, cuboid(0.9, 0.3, 0.8), TROLLEY.start, HEIGHT - 0.15, 0, 300)

  const axes = { axisA: Vec3.UNIT_Y, axisB: Vec3.UNIT_Y }
  const slew = new HingeConstraint(mast, jib, { ...pivotsAt(mast, jib, new Vec3(0, HEIGHT, 0)), ...axes })
  const { lower, upper } = TROLLEY
  const rail = new PrismaticConstraint(jib, trolley, { limits: { lower, upper } })
  slew.setMotorMaxForce(400_000)
  rail.setMotorMaxForce(50_000)
  for (const drive of [slew, rail]) {
    drive.enableMotor()
    world.addConstraint(drive)
  }

  const joints = addChain(world, trolley)
  const ball = joints[LINK.count].bodyB
  const bricks = [...addWall(world, TROLLEY.start, -1.5), ...addWall(world, -5.5, 2.5)]
  const starts = bricks.map(({ position }) => position.clone())

  const colors = new Map<Body, string>([
    ...[mast, jib, trolley].map((body) => [body, COLORS.crane] as const),
    ...joints.map(({ bodyB }) => [bodyB, bodyB === ball ? COLORS.ball : COLORS.chain] as const),
  ])

  /** The trolley goes the way that is asked: along the jib on its rail, and across it as the jib slews. */
  function control({ x, z }: Input): void {
    const way = jib.vectorToLocalFrame(new Vec3(x * SPEED, 0, z * SPEED))
    rail.setMotorSpeed(way.x)
    slew.setMotorSpeed(way.z / (TROLLEY.start + rail.translation))
  }

  const stretch = (): number =>
    joints.reduce((sum, joint) => sum + joint.getWorldPivotA().distanceTo(joint.getWorldPivotB()), 0)

  function report(): string {
    const fallen = bricks.filter(({ position }, i) => position.distanceTo(starts[i]) > 0.4).length
    return `${fallen} of ${bricks.length} bricks down. The chain is stretched by ${(1000 * stretch()).toFixed(1)} mm`
  }
  return { world, trolley, ball, bricks, colors, stretch, control, report }
}

export const crane: Scene<Crane> = {
  title: 'Crane',
  description: 'Links of 2 kg carry a ball of 2 tonnes, since the chain is solved exactly. Knock down both walls.',
  keys: 'Arrows or W A S D move the trolley.',
  focus: { x: 1.5, y: 5.2, width: 25, height: 17.5, towardsCamera: [0.55, 0.35, 1] },
  create,
}
