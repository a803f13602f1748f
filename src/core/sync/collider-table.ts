import { BODY_BYTES, COLLIDER_BYTES, colliderIdOf, SLEEP_STATE, writeCollider } from '../../bridge/body-record'
import { BodyEdit, SleepState } from '../../bridge/generated/layout'
import { type EditedBox, editables, GeometryBlocks, type MaterialBlocks, sourceOf } from '../../bridge/shared-blocks'
import type { BodyCore } from '../body/body-core'
import { areAlike, type Collider, describeColliders, isOutdated, surfaceOf } from '../body/collider'
import { Edit } from '../body/settings'
import { appended, type ShapeChanges } from '../body/shape-changes'
import type { SubShape } from '../body/sub-shape'
import { coreOf } from '../hidden'
import type { Material } from '../materials/material'
import { SHAPE_FIELDS, type ShapeBase } from '../shape'
import { joined } from '../shared-edits'
import { type Restore, saveFields, type Table, type TableContext } from './table'

/** A collider's tree node and materials, and its first pairs. */
const BYTES_WITH_COLLIDER = COLLIDER_BYTES + 1024

const MAX_QUERY_GEOMETRIES = 8

function areAligned(a: readonly Collider[], b: readonly Collider[]): boolean {
  if (a.length !== b.length) return false
  for (let i = 0; i < a.length; i++)
    if (a[i].subShape.key !== b[i].subShape.key || a[i].piece !== b[i].piece) return false
  return true
}

/** An empty shape has no collider to remember its revision. */
function lacksColliders({ colliders, settings }: BodyCore): boolean {
  let shapes = 0
  for (const { piece } of colliders) if (piece === 0) shapes++
  return shapes < settings.subShapes.length
}

/** Gives a shape the settings that it had when this collider was made. */
function restoreShape({ shape, shapeSettings }: Collider): void {
  const core = coreOf(shape)
  if (core.settings === shapeSettings || core.isSubclassed) return
  for (const field of SHAPE_FIELDS) core.change(field, shapeSettings[field])
}

const nameOf = ({ subShape, piece }: Collider): string => `${subShape.key} ${piece}`

/** The colliders at one moment. While none changes, snapshots share one copy, and going back to it is no work. */
interface SavedColliders {
  readonly byId: readonly (Collider | null)[]
  readonly editable: readonly number[]
  /** The shapes of users' classes. They may override their settings, which then change without an edit. */
  readonly subclassed: ReadonlySet<ShapeBase>
}

/** The kernel's colliders and their geometry, kept in step with the bodies' shapes. */
export class ColliderTable implements Table {
  readonly geometries: GeometryBlocks
  private byId: (Collider | null)[] = []
  /** The geometries of the last few shape queries, which are likely to be used again. */
  private queryGeometries: readonly ArrayBuffer[] = []
  /** The ids of those whose geometry is edited in place. */
  private editable = new Set<number>()
  /** The counts in the `EditLog` at the last flush. */
  private seenEdits = 0
  private seenCellEdits = 0
  /** The ids of each shape's colliders, by its serial number. Made when a shape is first edited. */
  private idsByShape: Map<number, Set<number>> | null = null
  /** Some body has had a shape without a collider, which only a search finds. */
  private hasEmptyShapes = false
  private hasSubclassedShapes = false
  private saved: SavedColliders | null = null

  constructor(
    private readonly context: TableContext,
    private readonly materials: MaterialBlocks<Material>,
    private readonly bodies: { readonly cores: Iterable<BodyCore> },
  ) {
    this.geometries = new GeometryBlocks(context.kernel)
  }

  get isEdited(): boolean {
    const { shapes, cells } = this.context.editLog
    return this.seenEdits !== shapes || this.seenCellEdits !== cells
  }

  /**
   * The bodies whose colliders are behind a shape that has been edited since the last flush, or since a later value of
   * `editLog.shapes`. It only reads: the next flush does what it would have done.
   */
  findReshaped(since = 0): BodyCore[] {
    const { editLog } = this.context
    since = Math.max(since, this.seenEdits)
    if (since === editLog.shapes) return []
    const serials = this.hasEmptyShapes ? null : editLog.shapesSince(since)
    if (serials === null)
      return [...this.bodies.cores].filter((core) => lacksColliders(core) || core.colliders.some(isOutdated))
    if (this.idsByShape === null) {
      this.idsByShape = new Map()
      for (const collider of this.byId) if (collider) this.index(collider)
    }
    const cores = new Set<BodyCore>()
    for (const serial of serials) {
      for (const id of this.idsByShape.get(serial) ?? []) if (isOutdated(this.at(id))) cores.add(this.at(id).core)
    }
    return [...cores]
  }

  /** For an id that the kernel has just given. */
  at(id: number): Collider {
    return this.byId[id]!
  }

  /** For an id that was kept, and may be free by now. */
  find(id: number): Collider | null {
    return this.byId[id] ?? null
  }

  /** Throws unless the shapes can be encoded and there is room for them and a body. Their edits are logged from now on. */
  reserveFor(subShapes: readonly SubShape[], isDynamic: boolean): void {
    let bytes = BODY_BYTES
    const { geometries } = this
    const { kernel, editLog } = this.context
    for (let i = 0; i < subShapes.length; i++) {
      const shape = coreOf(subShapes[i].shape)
      const pieces = shape.encode(isDynamic, subShapes[i].scaling)
      if (shape.audience !== editLog) shape.audience = joined(shape.audience, editLog)
      if (pieces.length === 0) this.hasEmptyShapes = true
      if (shape.isSubclassed) this.hasSubclassedShapes = true
      for (let piece = 0; piece < pieces.length; piece++) {
        const { geometry, queryGeometry } = pieces[piece]
        bytes +=
          BYTES_WITH_COLLIDER + geometries.bytesFor(geometry) + (queryGeometry ? geometries.bytesFor(queryGeometry) : 0)
      }
    }
    kernel.reserve(bytes)
  }

  /** Puts the geometry of a query's shape in the kernel. Returns its address, or 0 if it is not convex and bounded. */
  addressForQuery(geometry: ArrayBuffer): number {
    const { geometries, queryGeometries } = this
    if (!queryGeometries.includes(geometry)) {
      this.context.kernel.reserve(geometry.byteLength)
      if (queryGeometries.length === MAX_QUERY_GEOMETRIES) geometries.release(queryGeometries[0])
      this.queryGeometries = [...queryGeometries.slice(1 - MAX_QUERY_GEOMETRIES), geometry]
      geometries.acquire(geometry)
    }
    const address = geometries.addresses.get(geometry)!
    return geometries.isConvex(address) ? address : 0
  }

  /** Makes the colliders of a body that has just got its record. */
  add(core: BodyCore): void {
    const wanted = this.describe(core, core.settings.subShapes)
    this.saved = null
    for (let i = 0; i < wanted.length; i++) this.create(wanted[i])
    core.colliders = wanted
  }

  /** Makes a body's colliders match its shapes. */
  update(core: BodyCore): void {
    const wanted = this.describe(core, core.settings.subShapes)
    this.replace(core, core.colliders, wanted)
    core.colliders = wanted
  }

  /** The same, where nothing has changed but these sub-shapes. */
  follow(core: BodyCore, { added, changed }: ShapeChanges): void {
    const old: Collider[] = []
    const wanted: Collider[] = []
    let colliders = core.colliders
    const want = (subShapes: readonly SubShape[]): void => {
      for (const collider of this.describe(core, subShapes)) {
        wanted.push(collider)
        colliders = appended(colliders, collider)
      }
    }
    if (changed.size > 0) {
      colliders = []
      for (const collider of core.colliders) {
        const subShape = changed.get(collider.subShape.key)
        if (subShape === undefined) colliders = appended(colliders, collider)
        else old.push(collider)
        if (subShape && collider.piece === 0) want([subShape])
      }
    }
    want([...added.values()])
    this.replace(core, old, wanted)
    core.colliders = colliders
  }

  /** The kernel has destroyed it, and its last events have been drained. */
  forget(collider: Collider): void {
    this.saved = null
    this.byId[collider.id] = null
    if (this.editable.size > 0) this.editable.delete(collider.id)
    this.unindex(collider)
    this.releaseBlocks(collider)
  }

  /** The kernel has given them other ids. */
  renumber(): void {
    const colliders = this.byId.filter((collider) => collider !== null)
    const editable = this.editableColliders
    this.byId = []
    for (const collider of colliders) {
      collider.id = colliderIdOf(this.context.kernel.heap, collider.address)
      this.byId[collider.id] = collider
    }
    this.editable = new Set(editable.map(({ id }) => id).sort((a, b) => a - b))
    this.saved = this.idsByShape = null
  }

  /** What rested on the old friction may not rest on the new. */
  wakeUsersOf(materials: ReadonlySet<Material | null>): void {
    const revised = new Set<BodyCore>()
    const { exports } = this.context.kernel
    for (const collider of this.byId) {
      if (!collider || !(materials.has(collider.material) || materials.has(collider.bodyMaterial))) continue
      const { core, address } = collider
      const isAwake = core.isDynamic && core.read(SLEEP_STATE) !== SleepState.Sleeping
      if (isAwake) continue
      if (revised.size < revised.add(core).size) exports.reviseColliders(core.address)
      exports.colliderEdited(address)
    }
    this.context.drainEvents()
  }

  /** Those whose geometry is edited in place, by id. */
  get editableColliders(): Collider[] {
    return Array.from(this.editable, (id) => this.at(id)).sort((a, b) => a.id - b.id)
  }

  /** Marks the bodies whose shapes have been edited. Their own flush then calls `update`. */
  flush(): void {
    const { editLog } = this.context
    if (this.seenCellEdits !== editLog.cells) this.followCellEdits()
    for (const core of this.findReshaped()) {
      if (lacksColliders(core)) core.mark(Edit.Colliders)
      for (const { shape, revision, geometryRevision, shapeSettings, piece, encoded, subShape } of core.colliders) {
        const now = coreOf(shape)
        if (revision === now.revision) continue
        const isReshaped =
          geometryRevision !== now.geometryRevision ||
          now.encode(core.isDynamic, subShape.scaling)[piece]?.geometry !== encoded.geometry
        core.mark(
          Edit.Colliders | (isReshaped || shapeSettings.density !== now.settings.density ? BodyEdit.Properties : 0),
        )
      }
    }
    this.seenEdits = editLog.shapes
  }

  /** With its old count of edits, it follows what has been edited since and cannot go back, such as geometry. */
  save(): Restore {
    const { queryGeometries, seenEdits, seenCellEdits } = this
    const { editLog } = this.context
    const saved = (this.saved ??= this.copy())
    const restoreGeometries = this.geometries.save()
    const restoreSubclassed = saveFields(saved.subclassed, SHAPE_FIELDS)
    return () => {
      if (this.saved !== saved) {
        this.byId = saved.byId.slice()
        this.editable = new Set(saved.editable)
        this.idsByShape = null
      }
      Object.assign(this, { saved, queryGeometries, seenEdits, seenCellEdits })
      restoreGeometries()
      if (seenEdits !== editLog.shapes) for (const collider of saved.byId) if (collider) restoreShape(collider)
      restoreSubclassed()
    }
  }

  reset(): void {
    this.geometries.reset()
    this.byId = []
    this.editable = new Set()
    this.queryGeometries = []
    this.saved = this.idsByShape = null
  }

  private copy(): SavedColliders {
    const subclassed = new Set<ShapeBase>()
    for (const collider of this.hasSubclassedShapes ? this.byId : []) {
      if (collider && coreOf(collider.shape).isSubclassed) subclassed.add(collider.shape)
    }
    return { byId: this.byId.slice(), editable: [...this.editable], subclassed }
  }

  private followCellEdits(): void {
    const { geometries, context } = this
    const boxesBySource = new Map<ArrayBuffer, EditedBox[]>()
    for (const collider of this.editableColliders) {
      const source = sourceOf(surfaceOf(collider))
      const boxes = boxesBySource.get(source) ?? geometries.catchUp(source)
      boxesBySource.set(source, boxes)
      if (boxes.length > 0) geometries.relink(surfaceOf(collider))
      const scale = collider.subShape.scaling?.factors ?? [1, 1, 1]
      for (const box of boxes) {
        const [x, y, z] = scale.map((factor, axis) => (factor * (box[axis + 3] + box[axis])) / 2)
        const [halfX, halfY, halfZ] = scale.map((factor, axis) => Math.abs(factor * (box[axis + 3] - box[axis])) / 2)
        context.kernel.exports.surfaceEdited(collider.address, x, y, z, halfX, halfY, halfZ)
      }
    }
    context.drainEvents()
    this.seenCellEdits = context.editLog.cells
  }

  private describe(core: BodyCore, subShapes: readonly SubShape[]): readonly Collider[] {
    if (this.hasSubclassedShapes) for (const { shape } of subShapes) this.context.newSubclassed.add(coreOf(shape))
    return describeColliders(core, subShapes)
  }

  /** A collider whose sub-shape lives on is edited, so its contacts do not end. */
  private replace(core: BodyCore, old: readonly Collider[], wanted: readonly Collider[]): void {
    this.saved = null
    if (old.length > 0) this.succeed(core, old, wanted)
    for (let i = 0; i < wanted.length; i++) if (wanted[i].address === 0) this.create(wanted[i])
  }

  /** Hands the records of the old colliders on to those wanted in their places, and destroys the rest. */
  private succeed(core: BodyCore, old: readonly Collider[], wanted: readonly Collider[]): void {
    // Most edits keep every collider in its place.
    const unwanted = areAligned(old, wanted) ? null : new Map(old.map((collider) => [nameOf(collider), collider]))
    let edited: readonly Collider[] = []
    let hasOtherPieces = false
    for (let i = 0; i < wanted.length; i++) {
      const collider = wanted[i]
      const predecessor = unwanted ? unwanted.get(nameOf(collider)) : old[i]
      if (!predecessor) continue
      unwanted?.delete(nameOf(collider))
      collider.address = predecessor.address
      collider.id = predecessor.id
      hasOtherPieces ||= predecessor.pieceCount !== collider.pieceCount
      if (predecessor.shape !== collider.shape) this.idsByShape = null
      if (areAlike(predecessor, collider)) this.byId[collider.id] = collider
      else edited = appended(edited, collider)
    }
    if (unwanted?.size) this.destroy(core, [...unwanted.values()])
    if (edited.length > 0) this.rewrite(core, edited)
    if (hasOtherPieces) this.context.piecesChanged()
  }

  private create(collider: Collider): void {
    const { heap, exports } = this.context.kernel
    const address = (collider.address = exports.createCollider(collider.core.address))
    const id = (collider.id = colliderIdOf(heap, address))
    this.write(collider)
    exports.colliderEdited(address)
    this.byId[id] = collider
    if (this.idsByShape) this.index(collider)
  }

  private index({ shape, id }: Collider): void {
    const { serial } = coreOf(shape)
    this.idsByShape!.set(serial, (this.idsByShape!.get(serial) ?? new Set<number>()).add(id))
  }

  private unindex({ shape, id }: Collider): void {
    if (this.idsByShape === null) return
    const { serial } = coreOf(shape)
    const ids = this.idsByShape.get(serial)
    if (ids?.delete(id) && ids.size === 0) this.idsByShape.delete(serial)
  }

  private destroy(core: BodyCore, colliders: readonly Collider[]): void {
    const { exports } = this.context.kernel
    for (const { address } of colliders) exports.discardCollider(address)
    exports.destroyDiscardedColliders(core.address)
    this.context.drainEvents()
    for (const collider of colliders) this.forget(collider)
  }

  private rewrite(core: BodyCore, colliders: readonly Collider[]): void {
    const { exports } = this.context.kernel
    for (const collider of colliders) this.write(collider)
    exports.reviseColliders(core.address)
    for (const { address } of colliders) exports.colliderEdited(address)
    // A contact that this edit ends is reported with the shape that it began with.
    this.context.drainEvents()
    for (const collider of colliders) {
      this.releaseBlocks(this.at(collider.id))
      this.byId[collider.id] = collider
    }
  }

  private write(collider: Collider): void {
    const { encoded, material, bodyMaterial } = collider
    const geometry = this.geometries.acquire(encoded.geometry)
    if (editables.has(sourceOf(surfaceOf(collider)))) this.editable.add(collider.id)
    else if (this.editable.size > 0) this.editable.delete(collider.id)
    writeCollider(
      this.context.kernel.heap,
      collider.address,
      collider,
      geometry,
      encoded.queryGeometry ? this.geometries.acquire(encoded.queryGeometry) : geometry,
      material ? this.materials.acquire(material) : 0,
      bodyMaterial ? this.materials.acquire(bodyMaterial) : 0,
    )
  }

  private releaseBlocks({ encoded, material, bodyMaterial }: Collider): void {
    this.geometries.release(encoded.geometry)
    if (encoded.queryGeometry) this.geometries.release(encoded.queryGeometry)
    if (material) this.materials.release(material)
    if (bodyMaterial) this.materials.release(bodyMaterial)
  }
}
