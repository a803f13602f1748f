import type { Bounds } from '../geometry/bounds'
import type { Vector } from '../geometry/vector'
import type { Loose } from '../support/loose'

export interface ICollisionFilter {
  /** One bit, usually from `Body.nextCategory`. */
  category?: number
  /** The categories that it collides with. */
  mask?: number
  /** Bodies of one positive group always collide, and of one negative group never. */
  group?: number
}

export interface IBodyRenderOptionsSprite {
  texture: string
  xScale: number
  yScale: number
  /** Where the body's position is in the image, as a share of its size. */
  xOffset?: number
  yOffset?: number
}

export interface IBodyRenderOptions {
  visible?: boolean
  opacity?: number
  fillStyle?: string
  strokeStyle?: string
  lineWidth?: number
  sprite?: IBodyRenderOptionsSprite
}

/** The fields of a `Body`, for the code that the `Body` module is built on. */
export interface BodyData {
  id: number
  type: string
  label: string
  plugin: Loose
  render: IBodyRenderOptions
  parts: BodyData[]
  parent: BodyData

  /** The centre of mass. */
  position: Vector
  angle: number
  velocity: Vector
  angularVelocity: number
  speed: number
  angularSpeed: number
  /** Where its velocity says that it was one update ago. Writing this sets the velocity. */
  positionPrev: Vector
  anglePrev: number
  /** The length of its last update. */
  readonly deltaTime: number
  /** Acts through the next update, and is then cleared. */
  force: Vector
  torque: number

  vertices: Vector[]
  bounds: Bounds
  axes: Vector[]
  /** Set for a circle, which collides as a true one. */
  circleRadius?: number
  area: number
  density: number
  mass: number
  inverseMass: number
  /** `Infinity` keeps contacts and constraints from turning it. */
  inertia: number
  inverseInertia: number

  /** A pair takes the lower friction and the higher restitution. */
  friction: number
  restitution: number
  /** A slip of under a quarter of this times `friction`, in px per update, is stopped outright. */
  frictionStatic: number
  /** The share of its velocity that it loses in 1/60 s. */
  frictionAir: number
  /** Has no effect: contacts need no overlap to be stable. */
  slop: number
  timeScale: number
  collisionFilter: ICollisionFilter
  isStatic: boolean
  /** Reports collisions and pushes nothing. */
  isSensor: boolean

  isSleeping: boolean
  /** How long it rests before it sleeps, in sixtieths of a second. With 0 it never does. */
  sleepThreshold: number
  sleepCounter: number
  /** The sum of the squares of `speed` and `angularSpeed`. */
  readonly motion: number
}
