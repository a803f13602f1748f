import { type Body, Chain, Circle, Polygon, Vec2, WheelConstraint, type World } from 'clatter-physics/2d'
import { towTruck } from '../rescue'
import type { Scene, Stage } from '../scene'
import { add, createWorld, rectangle } from './parts'

const TRACK_LENGTH = 120
/** In radians per second. */
const WHEEL_SPEED = 16

// `Math.sin` may differ between browsers in its last bit. The engine's rotation does not.
const sine = (angle: number): number => new Vec2(1, 0).rotate(angle).y
export const groundHeight = (x: number): number => 1.1 * sine(x / 5) + 0.3 * sine(x / 1.9)

export const car: Scene<Stage<World> & { follow: Body }> = {
  title: 'Car on terrain',
  description: 'Two sprung wheel joints with motors, on one smooth chain.',
  focus: { x: 0, y: 1.5, width: 18, height: 11 },
  create() {
    const world = createWorld()
    world.defaultContactMaterial.friction = 0.9
    const ground = Array.from(
      { length: 2 * TRACK_LENGTH + 120 },
      (_, i) => new Vec2(i / 2 - 30, groundHeight(i / 2 - 30)),
    )
    add(world, new Chain(ground), 0, 0)
    // Loose slabs give the suspension some work.
    for (let x = 6; x < TRACK_LENGTH; x += 4.5) add(world, rectangle(0.7, 0.16), x, groundHeight(x) + 0.3, 8)

    const outline = [
      [-1.6, -0.3],
      [1.6, -0.3],
      [1.6, 0.1],
      [0.8, 0.25],
      [0.3, 0.75],
      [-0.9, 0.75],
      [-1.3, 0.25],
      [-1.6, 0.2],
    ]
    const chassis = add(world, new Polygon(outline.map(([x, y]) => new Vec2(x, y))), 0, 1.6, 200)
    const axles = [-1.05, 1.05].map((x) => {
      const wheel = add(world, new Circle(0.42), x, 1.1, 20)
      const axle = new WheelConstraint(chassis, wheel, {
        pivotA: new Vec2(x, -0.5),
        limits: { lower: -0.2, upper: 0.2 },
      })
      axle.spring.frequency = 6
      axle.enableMotor()
      axle.setMotorMaxForce(350)
      axle.setMotorSpeed(WHEEL_SPEED)
      world.addConstraint(axle)
      return axle
    })

    const wheels = axles.map(({ bodyB }) => bodyB)
    const towIfStuck = towTruck(chassis, wheels)
    world.addEventListener('postStep', () => {
      const { x } = chassis.position
      towIfStuck(groundHeight(x))
      if (x < 0 || x > TRACK_LENGTH) for (const axle of axles) axle.setMotorSpeed(x < 0 ? WHEEL_SPEED : -WHEEL_SPEED)
    })
    return { world, follow: chassis, report: () => `${Math.round(chassis.position.x)} m along the track` }
  },
}
