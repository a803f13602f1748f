import { type Body, Cylinder, Heightfield, HingeConstraint, Quaternion, Vec3, type World } from 'clatter-physics/3d'
import { towTruck } from '../rescue'
import type { Scene, Stage } from '../scene'
import { add, createWorld, cuboid, faceUp, pivotsAt } from './parts'

const TRACK_LENGTH = 60
/** The terrain reaches this far beyond the track on every side, in metres. */
const MARGIN = 20
/** In radians per second. */
const WHEEL_SPEED = 11
/** It steers for the point of the valley's floor that is this many metres ahead. */
const LOOK_AHEAD = 8

// `Math.sin` may differ between browsers in its last bit. The engine's rotation does not.
const sine = (angle: number): number => new Quaternion().setFromAxisAngle(Vec3.UNIT_X, 2 * angle).x
/** A valley along x, with bumps. */
export const groundHeight = (x: number, z: number): number =>
  0.012 * z * z + 0.6 * sine(x / 4) + 0.2 * sine(x / 1.7) * sine(z / 2 + 1)

export const car: Scene<Stage<World> & { follow: Body }> = {
  title: 'Car on terrain',
  description: 'Four wheels on hinges with motors, on a heightfield. It steers as a tank does.',
  focus: { x: 0, y: 1, width: 16, height: 11 },
  create() {
    const world = createWorld()
    world.defaultContactMaterial.friction = 0.9
    const heights = Array.from({ length: TRACK_LENGTH + 2 * MARGIN + 1 }, (_, i) =>
      Array.from({ length: 2 * MARGIN + 1 }, (_, j) => groundHeight(i - MARGIN, MARGIN - j)),
    )
    faceUp(add(world, new Heightfield(heights, { elementSize: 1 }), -MARGIN, 0, MARGIN))
    for (let x = 6; x < TRACK_LENGTH; x += 8) {
      for (const z of [-3, -1, 1, 3]) add(world, cuboid(0.8, 0.16, 0.8), x, groundHeight(x, z) + 0.3, z, 8)
    }

    const chassis = add(world, cuboid(3.2, 0.45, 1.5), 0, 1.3, 0, 200)
    chassis.addShape(cuboid(1.5, 0.5, 1.3), new Vec3(-0.25, 0.47, 0))
    const tyre = new Cylinder(0.5, 0.5, 0.36, 24)
    const axles = [-1.1, 1.1].flatMap((x) =>
      [-1, 1].map((z) => {
        const wheel = add(world, tyre, x, 1.1, z, 25)
        wheel.quaternion.setFromAxisAngle(Vec3.UNIT_X, Math.PI / 2)
        const axes = { axisA: Vec3.UNIT_Z, axisB: Vec3.UNIT_Y }
        const axle = new HingeConstraint(chassis, wheel, { ...pivotsAt(chassis, wheel, wheel.position), ...axes })
        axle.enableMotor()
        axle.setMotorMaxForce(300)
        axle.setMotorSpeed(WHEEL_SPEED)
        world.addConstraint(axle)
        return axle
      }),
    )

    const wheels = axles.map(({ bodyB }) => bodyB)
    const towIfStuck = towTruck(chassis, wheels)
    /** Along x: 1 on the way out, and -1 on the way back. */
    world.userData = { direction: 1 }
    world.addEventListener('postStep', () => {
      const { x, z } = chassis.position
      towIfStuck(groundHeight(x, z))
      if (x < 0 || x > TRACK_LENGTH) world.userData = { ...world.userData, direction: x < 0 ? 1 : -1 }
      // It drives forwards or backwards, whichever is nearer to the way, and speeds up the wheels on the outside of the turn.
      const way = chassis.vectorToLocalFrame(new Vec3(world.userData.direction * LOOK_AHEAD, 0, -z).unit())
      const gear = way.x < 0 ? -1 : 1
      for (const axle of axles) axle.setMotorSpeed(gear * WHEEL_SPEED * (1 - 1.5 * way.z * Math.sign(axle.pivotA.z)))
    })
    return { world, follow: chassis, report: () => `${Math.round(chassis.position.x)} m along the track` }
  },
}
