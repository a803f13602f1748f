import type { Address } from '../../bridge/exports'
import { createGroundBody, createJoint, moveGroundBody } from '../../bridge/joint-record'
import type { Kernel } from '../../bridge/kernel'
import type { BodyCore, BodyHost } from '../body/body-core'

/** What ground bodies need of the tables. */
export interface GroundTables {
  readonly kernel: Kernel
  readonly bodies: BodyHost
  readonly isEmptied: boolean
  bodyRecentred(body: BodyCore): void
  bodyPlaced(body: BodyCore): void
}

export interface KernelJoint {
  readonly address: Address
  /** The bodies for which it holds a ground body. */
  readonly outsiders: readonly BodyCore[]
}

interface GroundBody {
  readonly address: Address
  readonly users: number
  /** The `centerOfMass` of its body, which has no world to tell of a new one. */
  readonly centre: readonly number[]
}

const NO_BODIES: readonly BodyCore[] = []

/** Makes and ends the kernel's joints. A body outside the world is stood in for by a static ground body that follows it. */
export class GroundBodies {
  private byBody = new Map<BodyCore, GroundBody>()
  private readonly removed = new WeakSet<BodyCore>()
  /** Of those, the ones that a joint has asked for, and whether each was dynamic then. No world hears of their edits. */
  private watched = new Map<BodyCore, boolean>()

  constructor(private readonly tables: GroundTables) {}

  get count(): number {
    return this.byBody.size + this.watched.size
  }

  /** The bodies that are stood in for. */
  get outsiders(): BodyCore[] {
    return [...this.byBody.keys()]
  }

  get kernel(): Kernel {
    return this.tables.kernel
  }

  setRemoved(body: BodyCore, isRemoved: boolean): void {
    if (isRemoved) this.removed.add(body)
    else this.removed.delete(body)
  }

  wasRemoved(body: BodyCore): boolean {
    return this.removed.has(body)
  }

  /** Null if there is nothing to solve: neither body is in the world, or a dynamic one has been taken out of it. */
  attach(bodyA: BodyCore, bodyB: BodyCore, rowCount: number): KernelJoint | null {
    const isAInside = bodyA.host === this.tables.bodies
    const isBInside = bodyB.host === this.tables.bodies
    if ((!isAInside && !isBInside) || this.tables.isEmptied) return null
    // An equation on one body alone pushes against a ground body in that body's place.
    const outsider = !isAInside || bodyA === bodyB ? bodyA : !isBInside ? bodyB : null
    if (outsider && bodyA !== bodyB && this.removed.has(outsider)) {
      this.watched.set(outsider, outsider.isDynamic)
      if (outsider.isDynamic) return null
    }
    const a = outsider === bodyA ? this.acquire(bodyA) : bodyA.address
    const b = isBInside ? bodyB.address : this.acquire(bodyB)
    return { address: createJoint(this.kernel, a, b, rowCount), outsiders: outsider ? [outsider] : NO_BODIES }
  }

  detach({ address, outsiders }: KernelJoint): void {
    this.kernel.exports.destroyJoint(address)
    for (const body of outsiders) {
      const { address, users, centre } = this.byBody.get(body)!
      if (users > 1) this.byBody.set(body, { address, users: users - 1, centre })
      else {
        this.byBody.delete(body)
        this.kernel.exports.destroyBody(address)
      }
    }
  }

  addressFor(outsider: BodyCore): Address {
    return this.byBody.get(outsider)!.address
  }

  /** No joint needs to know of its type any more. */
  unwatch(body: BodyCore): void {
    this.watched.delete(body)
  }

  /** Calls back, once, with each removed body that has become dynamic or ceased to be. */
  findRetyped(onRetyped: (body: BodyCore) => void): void {
    for (const [body, wasDynamic] of this.watched)
      if (body.isDynamic !== wasDynamic && this.watched.delete(body)) onRetyped(body)
  }

  get isWatching(): boolean {
    return this.watched.size > 0
  }

  forget(): void {
    this.watched.clear()
    this.byBody.clear()
  }

  follow(): void {
    if (this.byBody.size > 0) this.byBody.forEach(this.move, this)
  }

  /** Returns the call that goes back to this state. */
  save(): () => void {
    const [byBody, watched] = [new Map(this.byBody), new Map(this.watched)]
    return () => Object.assign(this, { byBody: new Map(byBody), watched: new Map(watched) })
  }

  private acquire(body: BodyCore): Address {
    const { address, users, centre } = this.byBody.get(body) ?? {
      address: createGroundBody(this.kernel, body),
      users: 0,
      centre: body.settings.centerOfMass,
    }
    this.byBody.set(body, { address, users: users + 1, centre })
    return address
  }

  /** Not a closure in a field: V8 puts that among its old objects, where it would keep a dropped world for longer. */
  private move(ground: GroundBody, body: BodyCore): void {
    if (moveGroundBody(this.kernel, ground.address, body)) this.tables.bodyPlaced(body)
    if (ground.centre === body.settings.centerOfMass) return
    this.byBody.set(body, { ...ground, centre: body.settings.centerOfMass })
    this.tables.bodyRecentred(body)
  }
}
