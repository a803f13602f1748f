// The members that cannon-es has and `/3d` has not. They are declared on the types of `/3d`, because those are what
// `world.bodies`, `contact.bi` and the like are typed as. At run time only the classes in this folder have them.
import type { AABB, ContactEquation, FrictionEquation, Mat3, Material, Quaternion, RaycastResult, Vec3 } from '../../3d'
import type { Vec3Like } from '../../3d'
import type * as engine from '../../3d'
import type { RayOptions as AnyRayOptions } from './ray'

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
    /** Zero while the body sleeps, and outside a world until `updateSolveMassProperties` has been called. */
    get invInertiaSolve(): Vec3
    get invInertiaWorldSolve(): Mat3
    /** Nothing reads this or the next: bounds are never stale, and bodies wake at once. */
    aabbNeedsUpdate: boolean
    wakeUpAfterNarrowphase: boolean
    /** The time from which `sleepTick` counts. */
    timeLastSleepy: number
    /** Puts the body to sleep if it has been slow in every call for `sleepTimeLimit`. A world needs no such call. */
    sleepTick(time: number): void
    /** Has nothing to do: `invInertiaWorld` is worked out when read. */
    updateInertiaWorld(force?: boolean): void
    updateSolveMassProperties(): void
    // Writing these is allowed and changes nothing.
    get index(): number
    set index(value: number)
    get aabb(): AABB
    set aabb(value: AABB)
    get boundingRadius(): number
    set boundingRadius(value: number)
    get interpolatedPosition(): Vec3
    set interpolatedPosition(value: Vec3)
    set interpolatedQuaternion(value: Quaternion)
    set invInertiaSolve(value: Vec3)
    set invInertiaWorldSolve(value: Mat3)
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
    addBodyEvent: { type: 'addBody'; body: engine.Body | null }
    removeBodyEvent: { type: 'removeBody'; body: engine.Body | null }
    get idToBodyMap(): { [id: number]: engine.Body }
    // Writing these is allowed and changes nothing.
    get contacts(): ContactEquation[]
    set contacts(value: ContactEquation[])
    get frictionEquations(): FrictionEquation[]
    set frictionEquations(value: FrictionEquation[])
    get hasActiveBodies(): boolean
    set hasActiveBodies(value: boolean)
    set idToBodyMap(value: { [id: number]: engine.Body })
    get contactmaterials(): engine.ContactMaterial[]
    set contactmaterials(value: engine.ContactMaterial[])
    raycastAll(
      from: Vec3Like,
      to: Vec3Like,
      options?: AnyRayOptions<Vec3Like>,
      callback?: (result: RaycastResult) => void,
    ): boolean
    raycastAny(from: Vec3Like, to: Vec3Like, options?: AnyRayOptions<Vec3Like>, result?: RaycastResult): boolean
    raycastClosest(from: Vec3Like, to: Vec3Like, options?: AnyRayOptions<Vec3Like>, result?: RaycastResult): boolean
    /** The nearest front face if given a result, and every front face if given a callback. */
    rayTest(from: Vec3Like, to: Vec3Like, result: RaycastResult | ((result: RaycastResult) => void)): void
    /** One step that leaves `time` alone. */
    internalStep(dt: number): void
    /** Makes this step's collision matrix the previous one, and starts an empty one. */
    collisionMatrixTick(): void
    /** Sends the events that are waiting for the next step, such as the ends of a removed body's contacts. */
    emitContactEvents(): void
  }
}

declare module '../../3d/shapes/shape' {
  // TypeScript leaves a class's accessors and methods out of `{ ...shape }`, and keeps an interface's members.
  interface Shape {
    type: engine.ShapeType | 0
    get body(): engine.Body | null
    set body(value: engine.Body | null)
    get material(): Material | null
    set material(value: Material | null)
    get collisionResponse(): boolean
    set collisionResponse(value: boolean)
    get collisionFilterGroup(): number
    set collisionFilterGroup(value: number)
    get collisionFilterMask(): number
    set collisionFilterMask(value: number)
    get isTrigger(): boolean
    set isTrigger(value: boolean)
    update(): void
  }
}

declare module '../../3d/narrowphase' {
  interface Narrowphase {
    /** Nothing reads it: friction is always solved once for each manifold. */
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
