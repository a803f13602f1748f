// A world's bodies and colliders.
import { eachMovedBody } from '../../core/world/moved-bodies'
import { checkCallback, leftOut, offset } from './checks'
import { type BodySettings, USUAL_BODY } from './dynamics/body-desc'
import { BodyState } from './dynamics/body-state'
import { RigidBody } from './dynamics/rigid-body'
import { type RigidBodyHandle, RigidBodyType } from './enums'
import { Collider } from './geometry/collider'
import type { ColliderSettings } from './geometry/collider-desc'
import type { Solid } from './geometry/solid'
import { HandleSet } from './handle-set'
import { INSIDE } from './inside'
import type { Scene } from './scene'

export class RigidBodySet extends HandleSet<RigidBody> {
  /** @internal */
  constructor(private readonly scene: Scene<BodyState>) {
    super()
  }

  /** Those that are awake, or fell asleep in the last step. */
  forEachActiveRigidBody(_islands: IslandManager, f: (body: RigidBody) => void): void {
    checkCallback('forEachActiveRigidBody', f)
    const moved: BodyState[] = []
    eachMovedBody(this.scene.core.tables, ({ body }) => moved.push(body.userData))
    for (const state of moved)
      if (!state.isRemoved && state.settings.status !== RigidBodyType.Fixed) f(state.owner as RigidBody)
  }

  /** Left out: it is an error. */
  createRigidBody(..._arguments: unknown[]): never {
    return leftOut('RigidBodySet.createRigidBody', 'Use world.createRigidBody.')
  }

  /** @internal It is not yet in the engine. */
  make(settings: BodySettings, handle = this.nextHandle): RigidBody {
    const body = new RigidBody(this.scene, settings, handle)
    this.items.set(handle, body)
    this.nextHandle = handle + 1
    return body
  }

  /** @internal With its joints. Its colliders have been dropped. */
  drop({ [INSIDE]: state, handle }: RigidBody): void {
    const { unsettled, pushed, steered } = this.scene
    for (const joint of state.joints ?? []) joint.remove()
    state.isRemoved = true
    state.followEnabled()
    for (const set of [unsettled, pushed, steered]) set.delete(state)
    this.items.delete(handle)
  }
}

export class IslandManager {
  /** @internal */
  constructor(private readonly bodies: RigidBodySet) {}

  forEachActiveRigidBodyHandle(f: (handle: RigidBodyHandle) => void): void {
    checkCallback('forEachActiveRigidBodyHandle', f)
    this.bodies.forEachActiveRigidBody(this, ({ handle }) => f(handle))
  }

  free(): void {}
}

export class ColliderSet extends HandleSet<Collider> {
  /** @internal */
  constructor(private readonly scene: Scene<BodyState>) {
    super()
  }

  /** Left out: it is an error. */
  createCollider(..._arguments: unknown[]): never {
    return leftOut('ColliderSet.createCollider', 'Use world.createCollider.')
  }

  /** @internal Neither it nor its carrier is yet in the engine. */
  make(settings: ColliderSettings, solid: Solid, parent: RigidBody | null, handle = this.nextHandle): Collider {
    const { translation, rotation } = settings
    if (parent) offset('ColliderDesc', 'its translation from its parent', translation)
    const body: BodyState =
      parent?.[INSIDE] ?? new BodyState(this.scene, { ...USUAL_BODY, translation, rotation }, null, handle)
    const collider = new Collider(body, settings, solid, handle)
    body.attach(collider[INSIDE])
    this.items.set(handle, collider)
    this.nextHandle = handle + 1
    return collider
  }

  /** @internal Takes it off its body. */
  detach(collider: Collider): void {
    const { [INSIDE]: state } = collider
    const { body } = state
    this.drop(collider)
    state.leave()
    body.detach(state)
    body.isRemoved = !state.hasParent
    body.followEnabled()
  }

  /** @internal Enough for one whose body goes too. */
  drop({ [INSIDE]: state, handle }: Collider): void {
    state.remove()
    this.items.delete(handle)
  }
}
