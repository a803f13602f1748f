import { BODY_BYTES, COLLIDER_BYTES, colliderIdOf, writeCollider } from '../../bridge/body-record'
import { BodyEdit, BodyType, ColliderOption } from '../../bridge/generated/layout'
import { GeometryBlocks, MaterialBlocks } from '../../bridge/shared-blocks'
import type { BodyBase } from '../body/body'
import { type BodyCore, Edit } from '../body/core'
import type { Placement } from '../body/placement'
import type { Material } from '../materials/material'
import type { EncodedShape, ShapeBase } from '../shape'
import type { Simulation } from './simulation'

/** What the kernel has been told of one piece of a shape on a body. An edit makes a new one. */
export interface Collider {
  address: number
  id: number
  readonly core: BodyCore
  readonly body: BodyBase
  readonly placement: Placement
  readonly shape: ShapeBase
  readonly revision: number
  readonly updates: number
  /** Which of the shape's convex pieces it is. */
  readonly piece: number
  readonly pieceCount: number
  readonly encoded: EncodedShape
  readonly material: Material | null
  readonly bodyMaterial: Material | null
  readonly group: number
  readonly mask: number
  readonly options: number
}

export interface PairHandle {
  readonly address: number
  readonly serial: number
  readonly colliderA: number
  readonly colliderB: number
}

/** A collider's tree node and materials, and its first pairs. */
const BYTES_WITH_COLLIDER = COLLIDER_BYTES + 1024

const MAX_QUERIED = 8

function describeColliders(core: BodyCore): Collider[] {
  const { placements, type, material: bodyMaterial, collisionResponse, isTrigger } = core.settings
  const colliders: Collider[] = []
  for (const placement of placements) {
    const { shape } = placement
    const pieces = shape.encode(type === BodyType.Dynamic)
    let options = isTrigger || shape.isTrigger ? ColliderOption.Sensor : 0
    if (!collisionResponse || !shape.collisionResponse) options = ColliderOption.Sensor | ColliderOption.NoResponse
    for (let piece = 0; piece < pieces.length; piece++) {
      colliders.push({
        address: 0,
        id: -1,
        core,
        body: core.body,
        placement,
        shape,
        revision: shape.revision,
        updates: shape.updates,
        piece,
        pieceCount: pieces.length,
        encoded: pieces[piece],
        material: shape.material ?? bodyMaterial,
        bodyMaterial,
        group: shape.collisionFilterGroup,
        mask: shape.collisionFilterMask,
        options,
      })
    }
  }
  return colliders
}

function areAlike(a: Collider, b: Collider): boolean {
  return (
    a.placement === b.placement &&
    a.updates === b.updates &&
    a.encoded.geometry === b.encoded.geometry &&
    a.material === b.material &&
    a.bodyMaterial === b.bodyMaterial &&
    a.group === b.group &&
    a.mask === b.mask &&
    a.options === b.options
  )
}

/** Keeps the kernel's colliders in step with the bodies' shapes. */
export class Colliders {
  byId: (Collider | null)[] = []
  /** The geometries of the last few shape queries, which are likely to be used again. */
  queried: readonly ArrayBuffer[] = []
  readonly geometries: GeometryBlocks
  readonly materials: MaterialBlocks<Material>

  constructor(private readonly simulation: Simulation) {
    this.geometries = new GeometryBlocks(simulation.kernel)
    this.materials = new MaterialBlocks(simulation.kernel)
  }

  /** Throws unless the shapes can be encoded and there is room for them and a body. */
  reserveFor(placements: readonly Placement[], dynamic: boolean): void {
    let bytes = BODY_BYTES
    for (const { shape } of placements) {
      for (const { geometry, surface } of shape.encode(dynamic)) {
        bytes += BYTES_WITH_COLLIDER + this.bytesFor(geometry) + (surface ? this.bytesFor(surface) : 0)
      }
    }
    this.simulation.kernel.reserve(bytes)
  }

  /** What is needed to find the pair that `simulation.pair` is at again, after user code has run. */
  holdPair(): PairHandle {
    const { address, serial, colliderA, colliderB } = this.simulation.pair
    return { address, serial, colliderA, colliderB }
  }

  /** Points `simulation.pair` at a pair, unless it has ended. Its memory may be anything by now, so that is not read. */
  findPair({ address, serial, colliderA, colliderB }: PairHandle): boolean {
    const { kernel, pair } = this.simulation
    const a = this.byId[colliderA]
    const b = this.byId[colliderB]
    return !!a && !!b && kernel.exports.findPair(a.address, b.address) === address && pair.at(address).serial === serial
  }

  holdForQuery(geometry: ArrayBuffer): number {
    if (this.queried.includes(geometry)) return this.geometries.addresses.get(geometry)!
    this.simulation.kernel.reserve(geometry.byteLength)
    if (this.queried.length === MAX_QUERIED) this.geometries.release(this.queried[0])
    this.queried = [...this.queried.slice(1 - MAX_QUERIED), geometry]
    return this.geometries.acquire(geometry)
  }

  /** Queues the bodies whose shapes have been edited. */
  findEditedShapes(): void {
    for (const core of this.simulation.roster.members) {
      const { placements, type } = core.settings
      // An empty shape has no collider to remember its revision.
      if (core.colliders.length < placements.length) core.mark(Edit.Colliders)
      for (const { shape, revision, updates, piece, encoded } of core.colliders) {
        if (revision === shape.revision) continue
        const isReshaped =
          updates !== shape.updates || shape.encode(type === BodyType.Dynamic)[piece]?.geometry !== encoded.geometry
        core.mark(Edit.Colliders | (isReshaped ? BodyEdit.Mass : 0))
      }
    }
  }

  /** A collider whose placement lives on is edited, not made again, so that its contacts do not end. */
  update(core: BodyCore): void {
    const wanted = describeColliders(core)
    if (core.colliders.length === 0) for (const collider of wanted) this.put(collider, undefined)
    else {
      const nameOf = ({ placement, piece }: Collider): string => `${placement.key} ${piece}`
      const old = new Map(core.colliders.map((collider) => [nameOf(collider), collider]))
      const predecessors = wanted.map((collider) => old.get(nameOf(collider)))
      for (const collider of wanted) old.delete(nameOf(collider))
      for (const collider of old.values()) {
        this.simulation.kernel.exports.destroyCollider(collider.address)
        this.simulation.events.drain()
        this.forget(collider)
      }
      wanted.forEach((collider, i) => this.put(collider, predecessors[i]))
    }
    core.colliders = wanted
  }

  /** The kernel has destroyed it, and its last events have been drained. */
  forget(collider: Collider): void {
    this.byId[collider.id] = null
    this.releaseBlocks(collider)
  }

  private bytesFor(geometry: ArrayBuffer): number {
    return this.geometries.addresses.has(geometry) ? 0 : geometry.byteLength
  }

  private put(collider: Collider, old: Collider | undefined): void {
    const { kernel, events } = this.simulation
    collider.address = old ? old.address : kernel.exports.createCollider(collider.core.address)
    collider.id = colliderIdOf(kernel.heap, collider.address)
    if (!old || !areAlike(old, collider)) {
      const { encoded, material, bodyMaterial } = collider
      const geometry = this.geometries.acquire(encoded.geometry)
      writeCollider(
        kernel.heap,
        collider.address,
        collider,
        geometry,
        encoded.surface ? this.geometries.acquire(encoded.surface) : geometry,
        material ? this.materials.acquire(material) : 0,
        bodyMaterial ? this.materials.acquire(bodyMaterial) : 0,
      )
      kernel.exports.colliderEdited(collider.address)
      if (old) {
        // A contact that this edit ends is reported with the shape that it began with.
        events.drain()
        this.releaseBlocks(old)
      }
    }
    this.byId[collider.id] = collider
  }

  private releaseBlocks({ encoded, material, bodyMaterial }: Collider): void {
    this.geometries.release(encoded.geometry)
    if (encoded.surface) this.geometries.release(encoded.surface)
    if (material) this.materials.release(material)
    if (bodyMaterial) this.materials.release(bodyMaterial)
  }
}
