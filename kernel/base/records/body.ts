import { BodyType } from './codes'
import { Collider } from './collider'
import { Island } from './island'
import { Joint } from './joint'
import { JointGroup } from './joint-group'
import { Manifold, Pair } from './pair'

/** The part of a body that both the API and a step write. In 2D, turning is about z and `orientationZ` is the angle. */
@unmanaged
export class BodyState {
  previousX!: f64
  previousY!: f64
  previousZ!: f64
  previousOrientationX!: f64
  previousOrientationY!: f64
  previousOrientationZ!: f64
  previousOrientationW!: f64
  forceX!: f64
  forceY!: f64
  forceZ!: f64
  torqueX!: f64
  torqueY!: f64
  torqueZ!: f64
  velocityX!: f64
  velocityY!: f64
  velocityZ!: f64
  angularVelocityX!: f64
  angularVelocityY!: f64
  angularVelocityZ!: f64
  orientationX!: f64
  orientationY!: f64
  orientationZ!: f64
  orientationW!: f64
  /** A `SleepState`. Only the kernel writes it. */
  sleepState!: f64
  positionX!: f64
  positionY!: f64
  positionZ!: f64
}

@unmanaged
export class Body extends BodyState {
  // The kernel's own: what the narrowphase and the solver read comes first.

  /** The `BodyType` in force. `type` is the one that the API asks for. */
  motionType!: u8
  /** Its shapes are all cylinders about one axis through its origin, so a spin about that moves no surface. */
  isRevolved!: bool
  flags!: u16
  /** Its place in the list of awake bodies, or -1. */
  awakeIndex!: i32
  rotation!: v128
  /** How far it is predicted to move in the next step if nothing is in its way. */
  predictedTravel!: v128
  /**
   * Greatest distance from the origin to the core of a shape. Turning moves no surface by more than this times the
   * angle.
   */
  coreExtent!: f32
  /** Greatest distance from the origin to the surface of a shape. */
  maxExtent!: f32
  /** The length of `predictedTurn`. */
  predictedAngle!: f32
  /** The furthest that `predictedTurn` moves a surface. */
  predictedArc!: f32
  predictedTurn!: v128
  /** Along each world axis, with the locks applied. Zero unless the body is dynamic. */
  inverseMass!: v128
  /** The inverse inertia in the world's frame: xx, yy, zz. */
  inverseInertia!: v128
  /** And its xy, yz, zx. */
  inverseProducts!: v128
  /** How far it moved in this step. Until the solver stores this and `turn`, they may hold its shift. */
  travel!: v128
  /** How far it turned in this step, as a rotation vector. */
  turn!: v128
  /** The address of its velocity in the solver. */
  solverState!: usize
  /** One bit for each colour in which it has a constraint. */
  colours!: u32
  /** Least inner radius of its shapes. */
  innerRadius!: f32
  /** How many of its constraints are being solved. */
  constraintCount!: i32
  /** Half extents of a box about the origin, in the body's frame, that holds the cores of its shapes. */
  halfExtents!: v128
  /** Its manifolds with the ground and with larger compounds: see `bodyOnSeamsOf`. */
  firstFloor!: Manifold | null
  /** Seconds spent below the sleep speed. */
  sleepTime!: f32
  /** Marks the body as visited in a search. */
  stamp!: i64
  /** Null unless it is awake and dynamic. */
  island!: Island | null
  nextInIsland!: Body | null
  previousInIsland!: Body | null
  /** That of the last island that it left, for the next to start from. */
  strain!: f32
  /** That of the island in which it was last solved. */
  level!: i32
  /** See `hit-order.ts`. It holds only there. */
  horizon!: f32
  firstCollider!: Collider | null
  firstPair!: Pair | null
  firstJoint!: Joint | null
  pairCount!: i32
  /** ln(1 − damping). */
  linearDecay!: f32
  angularDecay!: f32
  /** Share of this step's motion that is left after clamping. */
  motionFraction!: f32
  /** Dense, and reused once the body is gone. The API may read it. */
  id!: i32

  // Written by the API.

  /** A `BodyType`. */
  type!: i32
  /** `BodyOption` bits. */
  options!: i32
  /** About the principal axes, and zero for an axis that cannot turn. In 2D only z counts. */
  inverseMoments!: v128
  /** 3D: the quaternion that takes the principal axes to the body's frame. */
  principalAxes!: v128
  linearFactor!: v128
  angularFactor!: v128
  /** A dynamic body without mass is moved by nothing but its own velocity. */
  mass!: f32
  /** A `Steering`. It is the kernel's own, in a gap, and only a drop-in's world clears it. */
  steering!: u8
  /** Share of the velocity lost in a second, from 0 to 1. Below 0, it is the logarithm of the share that is kept. */
  linearDamping!: f64
  angularDamping!: f64
  gravityScale!: f32
  sleepSpeedLimit!: f32
  sleepTimeLimit!: f32
  group!: i32
  mask!: i32
  /** Bodies of one positive index always collide, and of one negative index never, whatever group and mask say. */
  groupIndex!: i32
  /** A contact between two dynamic bodies does not move the one in which this is greater. */
  dominance!: i32

  // The kernel's own, and seldom read.

  /** With `BodyFlag.Gyroscope`, after the solve: the rotation that `turn` is to start from, unless it is clamped. */
  spunRotation!: v128
  /** Its velocity halfway through the wait for sleep. */
  halfwayVelocity!: v128
  /** Null unless it is awake and dynamic, with a joint that is being solved. */
  jointGroup!: JointGroup | null
  /** Its place among that group's bodies. */
  memberIndex!: i32
  /** With `BodyFlag.Character`: the address of its `Character`. */
  character!: usize
  /** With `BodyFlag.HasImpact` or `Clamped`, within a step: see `clamps.ts`. */
  clampIndex!: i32
}

export const enum BodyFlag {
  /** Has a force or torque to be cleared. */
  HasForce = 1,
  /** Has more than one collider. */
  Compound = 2,
  /** Its contacts may not have stopped it, so its path is to be cast. */
  Fast = 4,
  /** Put to sleep by the API since the last narrowphase. */
  ForcedAsleep = 8,
  /** Has an axis lock. */
  Locked = 16,
  /** Waiting to have its contacts checked for seams. */
  OnSeams = 32,
  /** Static, with a velocity that drags what it touches. */
  Conveyor = 64,
  /** A time-of-impact clamp has changed its path in this step. */
  Clamped = 128,
  /** A cast of this round has found a hit at which it is to be clamped. */
  HasImpact = 256,
  /** The solver has left it deeper in the ground than is safe. */
  Sunk = 512,
  /** Its overlaps are to be taken out in the next solve: see `overlaps.ts`. */
  Placed = 1024,
  /** It has a shift out of an overlap, to be added to its travel. */
  Shifted = 2048,
  /** It gets its gyroscopic torque within the substeps: see `gyroscopes.ts`. */
  Gyroscope = 4096,
  /** Its joint group is not in free flight in this step. */
  Held = 8192,
  Character = 16384,
  /** It is, or once was, a character's ground. */
  StoodOn = 32768,
}

/** Whether a body's velocity or force has been written since the last solve, and when. */
export const enum Steering {
  None,
  BeforePreStep,
  InPreStep,
}

/** The types are single bits, so one test serves for both bodies. @inline */
export function areBoth(type: BodyType, a: Body, b: Body): bool {
  return (a.motionType | b.motionType) === type
}

/** Whether an impulse moves it. @inline */
export function hasMass(body: Body): bool {
  return body.motionType === BodyType.Dynamic && body.mass > 0
}
