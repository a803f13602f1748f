// One move of Rapier's character, made of the engine's slides.
import type { Vec3 } from '../../../3d/maths/vec3'
import type { QueryOptions, SlideOptions } from '../../../core/queries/options'
import type { Queries } from '../../../core/queries/queries'
import type { BodyState } from '../dynamics/body-state'
import { velocityAt } from '../dynamics/loads'
import type { Part } from '../geometry/parts'
import { compose, isZero, type Pose, vec, ZERO } from '../pose'
import type { Vector } from '../maths'

interface Autostep {
  readonly maxHeight: number
  readonly minWidth: number
  readonly includeDynamicBodies: boolean
}

export interface WalkSettings {
  /** Of length 1. */
  up: Vector
  slides: boolean
  autostep: Autostep | null
  maxSlopeClimbAngle: number
  minSlopeSlideAngle: number
  snapDistance: number | null
}

/** A surface that was met. The point and the normal are on it. */
export interface Hit {
  readonly shape: object
  readonly point: Vec3
  readonly normal: Vec3
}

interface Walk {
  readonly movement: Vec3
  readonly ground: BodyState | null
  readonly hits: readonly Hit[]
}

/** In gaps, and so 5 cm: how far below it a character finds a platform that is going down. */
const LIFT_SNAP = 12.5

const steepest = (angle: number): number => Math.min(angle, Math.PI / 2)

export class Walker {
  /** The part is the collider's shape, grown so that with the engine's own `gap` it keeps the controller's. */
  constructor(
    private readonly queries: Queries,
    private readonly part: Part,
    private readonly gap: number,
    private readonly start: Pose,
    private readonly settings: WalkSettings,
    private readonly options: QueryOptions,
  ) {}

  walk(desired: Vector, dt: number): Walk {
    const moved = this.settings.slides ? this.slideAlong(desired) : this.goStraight(desired)
    const own = this.followLift(desired, this.keepHeight(desired, moved))
    const { ground, movement } = own
    if (!ground || ground.isDynamic) return own
    // A kinematic platform carries it, as far as that went in the last step.
    const carry = velocityAt(ground, movement.vadd(this.start.translation)).scale(dt)
    if (isZero(carry)) return own
    const carried = this.slide(movement, carry, { stepHeight: 0, snapDistance: 0, filter: this.allBut(ground) })
    return { ...own, movement: carried.movement }
  }

  /** A platform that goes down leaves a gap, before its velocity is known or as that grows. */
  private followLift(desired: Vector, walk: Walk): Walk {
    const { up } = this.settings
    if (walk.ground || vec(desired).dot(up) > 0) return walk
    const below = this.slide(walk.movement, vec(up).scale(-LIFT_SNAP * this.gap), { stepHeight: 0 })
    const isSinking = below.ground && !below.ground.isDynamic && vec(below.ground.linvel).dot(up) < 0
    return isSinking ? { ...below, hits: walk.hits } : walk
  }

  /** The engine's slide follows the ground downhill, which Rapier's does only if it is to snap. */
  private keepHeight(desired: Vector, walk: Walk): Walk {
    const { up, snapDistance } = this.settings
    const drop = Math.min(vec(desired).dot(up), 0) - walk.movement.dot(up)
    if (snapDistance !== null || !(drop > this.gap)) return walk
    return { ...this.slide(walk.movement, vec(up).scale(drop), { stepHeight: 0 }), hits: walk.hits }
  }

  /** The engine has one angle for what can be climbed and what can be stood on, so with two the way down is a second slide. */
  private slideAlong(desired: Vector): Walk {
    const { up, maxSlopeClimbAngle, minSlopeSlideAngle } = this.settings
    const descent = vec(up).scale(Math.min(vec(desired).dot(up), 0))
    if (maxSlopeClimbAngle === minSlopeSlideAngle || isZero(descent)) return this.stride(desired)
    const across = this.stride(vec(desired).vsub(descent))
    const down = this.slide(across.movement, descent, { stepHeight: 0, maxSlope: steepest(minSlopeSlideAngle) })
    return { ...down, ground: down.ground ?? across.ground, hits: [...across.hits, ...down.hits] }
  }

  /** A step up counts only if there is room on it, and it is of a kind that may be climbed. */
  private stride(desired: Vector): Walk {
    const { autostep, up } = this.settings
    const level = this.slide(ZERO, desired, { stepHeight: 0 })
    if (!autostep) return level
    const stepped = this.slide(ZERO, desired, { stepHeight: autostep.maxHeight })
    const rise = stepped.movement.vsub(level.movement).dot(up)
    if (!(rise > this.gap)) return stepped
    if (stepped.ground?.isDynamic && !autostep.includeDynamicBodies) return level
    const ahead = vec(desired).addScaledVector(-vec(desired).dot(up), up).unit()
    const top = level.movement.addScaledVector(autostep.maxHeight, up)
    const onTop = this.slide(top, ahead.scale(autostep.minWidth), { stepHeight: 0, snapDistance: 0 })
    return onTop.movement.vsub(top).dot(ahead) >= autostep.minWidth - this.gap ? stepped : level
  }

  /** Up to the first thing in its way. */
  private goStraight(desired: Vector): Walk {
    const { translation: from, rotation: quaternion } = compose(this.start, this.part.pose)
    const options = { ...this.options, quaternion, skipTriggers: true, skipLeaving: true, targetDistance: this.gap }
    const hits: Hit[] = []
    let share = 1
    this.queries.castShapeAll(this.part.shape, from, vec(from).vadd(desired), options, (hit) => {
      share = hit.distance / vec(desired).length() || 0
      hits.push({ shape: hit.shape!, point: hit.hitPointWorld as Vec3, normal: hit.hitNormalWorld as Vec3 })
      hit.abort()
    })
    return { ...this.slide(vec(desired).scale(share), ZERO, { stepHeight: 0 }), hits }
  }

  private allBut(body: BodyState): QueryOptions['filter'] {
    return (other, shape) => other !== body.body && (this.options.filter?.(other, shape) ?? true)
  }

  /** From where an earlier movement has left it. The answer has both. */
  private slide(before: Vector, displacement: Vector, changes: SlideOptions): Walk {
    const { up, maxSlopeClimbAngle, snapDistance } = this.settings
    const { translation, rotation: quaternion } = compose(this.start, this.part.pose)
    const options = {
      ...this.options,
      quaternion,
      up,
      maxSlope: steepest(maxSlopeClimbAngle),
      snapDistance: snapDistance ?? 0,
      ...changes,
    }
    const result = this.queries.slideShape(this.part.shape, vec(translation).vadd(before), displacement, options)
    return {
      movement: vec(before).vadd(result.displacement as Vec3),
      ground: result.groundBody?.userData ?? null,
      hits: result.hits as unknown as Hit[],
    }
  }
}
