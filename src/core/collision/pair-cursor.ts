import { PairSelection } from '../../bridge/generated/layout'
import { listPairs } from '../../bridge/lists'
import { type ContactPoint, PairRecord } from '../../bridge/pair-record'
import type { Collider } from '../body/collider'
import type { Tables } from '../sync/tables'

export { Planar, PlanarPoint } from '../../bridge/pair-record'

/** What is needed to find a pair again, after user code has run. */
export interface PairHandle {
  readonly address: number
  readonly serial: number
  readonly colliderA: number
  readonly colliderB: number
}

/** Points at one of the kernel's pairs at a time, until the world is next used, and knows its colliders. */
export class PairCursor extends PairRecord {
  /** Goes up when all pairs are replaced without an event, as by a snapshot. */
  generation = 0

  constructor(private readonly tables: Tables) {
    super(tables.kernel.heap)
  }

  get a(): Collider {
    return this.tables.colliders.at(this.colliderA)
  }

  get b(): Collider {
    return this.tables.colliders.at(this.colliderB)
  }

  get handle(): PairHandle {
    const { address, serial, colliderA, colliderB } = this
    return { address, serial, colliderA, colliderB }
  }

  /** The face, triangle or segment of A, or of B, that one of the points just read is on, or -1. */
  faceAt({ manifold, index }: ContactPoint, isB: boolean): number {
    return this.tables.kernel.exports.faceAt(manifold, index, +isB)
  }

  /** The addresses of a `PairSelection`. */
  list(selection: number): Int32Array {
    return listPairs(this.tables.kernel, selection)
  }

  /** Every two colliders that touched when the narrowphase last ran, asleep or not. */
  listTouching(): [Collider, Collider][] {
    return Array.from(this.list(PairSelection.Touching), (address) => [this.at(address).a, this.b])
  }

  /** Points at the pair of two colliders, either way round. False if they have none. */
  find(a: Collider, b: Collider): boolean {
    return this.at(this.tables.kernel.exports.findPair(a.address, b.address)).address !== 0
  }

  /** Points at a pair again, unless it has ended. Its memory may be anything by now, so that is read last. */
  returnTo({ address, serial, colliderA, colliderB }: PairHandle): boolean {
    const { colliders, kernel } = this.tables
    const a = colliders.find(colliderA)
    const b = colliders.find(colliderB)
    return !!a && !!b && kernel.exports.findPair(a.address, b.address) === address && this.at(address).serial === serial
  }

  /** Points at what two colliders give as they stand, whatever the filters say, with points up to `margin` apart. */
  probe(a: Collider, b: Collider, margin: number, isAhead = false): this {
    return this.at(this.tables.kernel.exports.probePair(a.address, b.address, margin, +isAhead))
  }

  /** Takes back the edits that were meant for one step. */
  expireStepEdits(): void {
    if (!this.expireEdits()) return
    const { address } = this
    const mixed = this.probe(this.a, this.b, 0).address
    this.at(address).copyMaterialsFrom(mixed)
  }
}
