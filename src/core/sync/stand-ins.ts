// How a query sees edits without applying them. Applying one wakes bodies, ends contacts and uses up ids, so it would
// matter when somebody asked. Instead the colliders of an edited body are hidden from queries until the next flush,
// and stand-ins take their place: see `kernel/pipeline/queries/stand-ins.ts`.
import {
  baseOf,
  BODY_BYTES,
  colliderIdOf,
  copyBodyId,
  copyState,
  writeBody,
  writeCollider,
} from '../../bridge/body-record'
import type { Address } from '../../bridge/exports'
import { BodyEdit, FIRST_STAND_IN } from '../../bridge/generated/layout'
import type { BodyCore } from '../body/body-core'
import { type Collider, describeColliders, isOutdated, surfaceOf } from '../body/collider'
import { Edit } from '../body/settings'
import type { SubShape } from '../body/sub-shape'
import type { ColliderTable } from './collider-table'
import type { TableContext } from './table'

/** A body as queries see it. */
interface StandIn {
  readonly address: Address
  /** By the keys of their sub-shapes. */
  readonly colliders: Map<number, Collider[]>
  /** If not, it has only the sub-shapes that have been added or changed. */
  isWhole: boolean
}

/** New colliders rank after all others, in the order in which their sub-shapes were made. */
const rankOfNew = ({ subShape, piece }: Collider): number =>
  FIRST_STAND_IN + ((16 * subShape.key + Math.min(piece, 15)) % FIRST_STAND_IN)

const NOTHING_SHOWN = { shapes: 0, cells: 0 }

export class StandIns {
  private readonly byCore = new Map<BodyCore, StandIn>()
  /** By the kernel's id, less `FIRST_STAND_IN`. */
  private readonly byId: (Collider | null)[] = []
  /** Those whose geometry the table does not know to be theirs, and so does not watch. */
  private readonly ofNewGeometry = new Set<Collider>()
  /** The counts in the `EditLog` that queries have seen. */
  private shown = NOTHING_SHOWN

  constructor(
    private readonly context: TableContext,
    private readonly table: ColliderTable,
  ) {}

  get isEmpty(): boolean {
    return this.byCore.size === 0
  }

  /** The collider, or the stand-in, that has an id now. */
  find(id: number): Collider | null {
    return id < FIRST_STAND_IN ? this.table.find(id) : (this.byId[id - FIRST_STAND_IN] ?? null)
  }

  /** Those that a query would meet. */
  collidersOf(core: BodyCore): readonly Collider[] {
    const standIn = this.byCore.get(core)
    if (!standIn) return core.colliders
    const { isWhole, colliders } = standIn
    const own = isWhole ? [] : core.colliders.filter(({ subShape }) => !colliders.has(subShape.key))
    return [...own, ...[...colliders.values()].flat()]
  }

  /** Of a body that has one of the `UNSEEN_EDITS`. */
  show(core: BodyCore): void {
    const { edits, shapeChanges } = core
    // Its arrays may have been edited, or put back as they were since a query last looked.
    const isReshaped =
      edits & Edit.UnseenShapes || (edits & Edit.Arrays && (core.hasArrayEdits || this.byCore.get(core)?.isWhole))
    if (!(edits & Edit.UnseenBody) && !isReshaped && !shapeChanges) return
    const standIn = this.standInFor(core)
    if (isReshaped || (edits & Edit.UnseenBody && !standIn.isWhole)) this.replaceAll(core, standIn)
    else if (shapeChanges) this.replace(core, standIn, shapeChanges.toShow())
    shapeChanges?.markSeen()
    if (!(edits & Edit.UnseenBody)) return
    for (const colliders of standIn.colliders.values()) for (const collider of colliders) this.place(collider)
  }

  /** A shape does not tell its bodies of its edits. */
  showShapeEdits(): void {
    const { table, shown } = this
    const { shapes, cells } = this.context.editLog
    if ((shown.shapes === shapes && shown.cells === cells) || (this.isEmpty && !table.isEdited)) return
    const editable = [...table.editableColliders, ...this.ofNewGeometry]
    const dug = table.geometries.showEdits(editable.map(surfaceOf))
    const edited = [...this.ofNewGeometry]
      .filter(isOutdated)
      .concat(editable.filter((each) => dug.has(surfaceOf(each))))
    for (const core of new Set([...table.findReshaped(shown.shapes), ...edited.map(({ core }) => core)]))
      this.replaceAll(core, this.standInFor(core))
    this.shown = { shapes, cells }
  }

  /** Call it before the body's own colliders change or go. */
  drop(core: BodyCore): void {
    const standIn = this.byCore.get(core)
    if (!standIn) return
    const { exports } = this.context.kernel
    this.byCore.delete(core)
    for (const colliders of standIn.colliders.values()) this.destroy(colliders)
    if (standIn.isWhole || core.shapeChanges?.changed.size !== 0)
      for (const { address } of core.colliders) exports.hideCollider(address, 0)
    exports.release(standIn.address, BODY_BYTES)
  }

  dropAll(): void {
    for (const core of this.byCore.keys()) this.drop(core)
  }

  /** The kernel has been emptied, or has gone back to a snapshot, which holds none. */
  reset(): void {
    this.byCore.clear()
    this.byId.length = 0
    this.ofNewGeometry.clear()
    this.shown = NOTHING_SHOWN
  }

  /** With the body's present pose, type and filter. */
  private standInFor(core: BodyCore): StandIn {
    const { kernel } = this.context
    let standIn = this.byCore.get(core)
    if (!standIn) {
      kernel.reserve(BODY_BYTES)
      standIn = { address: kernel.exports.allocate(BODY_BYTES), colliders: new Map(), isWhole: false }
      this.byCore.set(core, standIn)
      copyBodyId(kernel.heap, core.address, standIn.address)
    }
    copyState(core.heap, core.base, kernel.heap, baseOf(standIn.address))
    writeBody(kernel.heap, standIn.address, core.settings, 0)
    return standIn
  }

  private replaceAll(core: BodyCore, standIn: StandIn): void {
    const wanted = new Map<number, SubShape | null>()
    for (const key of standIn.colliders.keys()) wanted.set(key, null)
    for (const { subShape } of core.colliders) wanted.set(subShape.key, null)
    for (const subShape of core.subShapes) wanted.set(subShape.key, subShape)
    this.replace(core, standIn, wanted, true)
    standIn.isWhole = true
  }

  /** `wanted` has null for a sub-shape that has gone. */
  private replace(
    core: BodyCore,
    standIn: StandIn,
    wanted: ReadonlyMap<number, SubShape | null>,
    hasOwn = core.shapeChanges!.changed.size > 0,
  ): void {
    const subShapes = [...wanted.values()].filter((subShape) => subShape !== null)
    this.table.reserveFor(subShapes, core.isDynamic)
    for (const key of wanted.keys()) {
      this.destroy(standIn.colliders.get(key) ?? [])
      standIn.colliders.set(key, [])
    }
    const described = describeColliders(core, subShapes)
    for (const collider of described) standIn.colliders.get(collider.subShape.key)!.push(collider)
    for (const own of hasOwn ? core.colliders : []) {
      if (!wanted.has(own.subShape.key)) continue
      this.context.kernel.exports.hideCollider(own.address, 1)
      const successor = standIn.colliders.get(own.subShape.key)![own.piece]
      if (successor) this.create(successor, standIn, own)
    }
    for (const collider of described) if (collider.address === 0) this.create(collider, standIn, null)
  }

  private create(collider: Collider, standIn: StandIn, own: Collider | null): void {
    const { heap, exports } = this.context.kernel
    const { geometries } = this.table
    const { geometry, queryGeometry = geometry } = collider.encoded
    collider.address = exports.createStandIn(standIn.address, own?.id ?? rankOfNew(collider))
    if (own?.shape !== collider.shape || surfaceOf(own) !== surfaceOf(collider)) this.ofNewGeometry.add(collider)
    collider.id = colliderIdOf(heap, collider.address)
    this.byId[collider.id - FIRST_STAND_IN] = collider
    writeCollider(
      heap,
      collider.address,
      collider,
      geometries.acquire(geometry),
      geometries.acquire(queryGeometry),
      0,
      0,
    )
    this.place(collider)
  }

  private place({ address, core }: Collider): void {
    this.context.kernel.exports.standInEdited(address, core.edits & BodyEdit.Pose ? 0 : core.address)
  }

  private destroy(colliders: readonly Collider[]): void {
    for (const collider of colliders) {
      const { address, id, encoded } = collider
      this.ofNewGeometry.delete(collider)
      this.context.kernel.exports.destroyStandIn(address)
      this.byId[id - FIRST_STAND_IN] = null
      this.table.geometries.release(encoded.geometry)
      this.table.geometries.release(encoded.queryGeometry ?? encoded.geometry)
    }
  }
}
