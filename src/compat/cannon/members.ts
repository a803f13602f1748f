// The members that cannon-es has and `/3d` has not. They are declared on the types of `/3d`, because those are what
// `world.bodies`, `contact.bi` and the like are typed as. At run time only the classes in this folder have them.
import type { Mat3, Quaternion, RaycastResult, Vec3 } from '../../3d'

declare module '../../3d/body' {
  interface Body {
    /** As it was when the body was made, or last added to a world. */
    get initPosition(): Vec3
    set initPosition(value: Vec3)
    get initVelocity(): Vec3
    set initVelocity(value: Vec3)
    get initQuaternion(): Quaternion
    set initQuaternion(value: Quaternion)
    get initAngularVelocity(): Vec3
    set initAngularVelocity(value: Vec3)
    /** Zero while the body sleeps. */
    get invInertiaSolve(): Vec3
    get invInertiaWorldSolve(): Mat3
    /** Nothing reads this or the next: bounds are never stale, and bodies wake at once. */
    aabbNeedsUpdate: boolean
    wakeUpAfterNarrowphase: boolean
    /** The time from which `sleepTick` counts. */
    timeLastSleepy: number
    /** Puts the body to sleep if it has been slow in every call for `sleepTimeLimit`. A world needs no such call. */
    sleepTick(time: number): void
    /** Has nothing to do, and nor has the next: these values are worked out when read. */
    updateInertiaWorld(force?: boolean): void
    updateSolveMassProperties(): void
    integrate(dt: number, quatNormalize?: boolean, quatNormalizeFast?: boolean): void
  }
}

declare module '../../3d/world' {
  interface World {
    /** Nothing reads this or the next: every step normalises every quaternion exactly. */
    quatNormalizeSkip: number
    quatNormalizeFast: boolean
    default_dt: number
    nextId: number
    addBodyEvent: { type: 'addBody'; body: import('../../3d').Body | null }
    removeBodyEvent: { type: 'removeBody'; body: import('../../3d').Body | null }
    get idToBodyMap(): { [id: number]: import('../../3d').Body }
    /** The nearest front face if given a result, and every front face if given a callback. */
    rayTest(from: Vec3, to: Vec3, result: RaycastResult | ((result: RaycastResult) => void)): void
    /** One step that leaves `time` alone. */
    internalStep(dt: number): void
    /** Makes this step's collision matrix the previous one, and starts an empty one. */
    collisionMatrixTick(): void
    /** Sends the events that are waiting for the next step, such as the ends of a removed body's contacts. */
    emitContactEvents(): void
  }
}

declare module '../../3d/narrowphase' {
  interface Narrowphase {
    /** Nothing reads it: friction is always solved once for each patch of contact. */
    enableFrictionReduction: boolean
  }
}

declare module '../../core/collision/broadphase' {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- merging needs the same type parameter
  interface Broadphase<T> {
    /** Nothing reads it: a broadphase is never stale. */
    dirty: boolean
  }
}
