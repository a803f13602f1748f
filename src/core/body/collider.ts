import { BodyType, ColliderOption } from '../../bridge/generated/layout'
import { coreOf } from '../hidden'
import type { Material } from '../materials/material'
import type { EncodedShape } from '../geometry'
import type { ShapeBase, ShapeSettings } from '../shape'
import type { BodyCore } from './body-core'
import { appended } from './shape-changes'
import type { SubShape } from './sub-shape'

/** What the kernel has been told of one convex piece, or mesh, of a shape on a body. An edit makes a new one. */
export interface Collider {
  address: number
  id: number
  readonly core: BodyCore
  readonly subShape: SubShape
  readonly shape: ShapeBase
  /** The body's `centerOfMass`, from which the kernel measures the shape's offset. */
  readonly centre: readonly number[]
  /** The shape's two counts of edits, as they were. */
  readonly revision: number
  readonly geometryRevision: number
  /** As they were. The body's mass was worked out from their density. */
  readonly shapeSettings: Readonly<ShapeSettings>
  /** Which of the shape's pieces it is. */
  readonly piece: number
  readonly pieceCount: number
  readonly encoded: EncodedShape
  readonly material: Material | null
  readonly bodyMaterial: Material | null
  readonly group: number
  readonly mask: number
  /** `ColliderOption` bits. */
  readonly options: number
}

export const NO_COLLIDERS: readonly Collider[] = []

/** The colliders that these sub-shapes of a body should have, as yet without an address. */
export function describeColliders(core: BodyCore, subShapes: readonly SubShape[]): readonly Collider[] {
  const { type, material: bodyMaterial, collisionResponse, isTrigger, centerOfMass } = core.settings
  let colliders = NO_COLLIDERS
  for (let i = 0; i < subShapes.length; i++) {
    const subShape = subShapes[i]
    const { shape } = subShape
    const shapeCore = coreOf(shape)
    const pieces = shapeCore.encode(type === BodyType.Dynamic, subShape.scaling)
    const own = shapeCore.isSubclassed ? shape : shapeCore.settings
    let options = isTrigger || own.isTrigger ? ColliderOption.Sensor : 0
    if (!collisionResponse || !own.collisionResponse) options = ColliderOption.Sensor | ColliderOption.NoResponse
    if (own.material) options |= ColliderOption.OwnMaterial
    for (let piece = 0; piece < pieces.length; piece++) {
      colliders = appended(colliders, {
        address: 0,
        id: -1,
        core,
        subShape,
        shape,
        centre: centerOfMass,
        revision: shapeCore.revision,
        geometryRevision: shapeCore.geometryRevision,
        shapeSettings: shapeCore.settings,
        piece,
        pieceCount: pieces.length,
        encoded: pieces[piece],
        material: own.material ?? bodyMaterial,
        bodyMaterial,
        group: own.collisionFilterGroup,
        mask: own.collisionFilterMask,
        options: options | shapeCore.settings.marks | (pieces[piece].options ?? 0),
      })
    }
  }
  return colliders
}

/** Whether the kernel would be told the same of both. */
export function areAlike(a: Collider, b: Collider): boolean {
  return (
    a.subShape === b.subShape &&
    a.centre === b.centre &&
    a.geometryRevision === b.geometryRevision &&
    a.encoded.geometry === b.encoded.geometry &&
    a.material === b.material &&
    a.bodyMaterial === b.bodyMaterial &&
    a.group === b.group &&
    a.mask === b.mask &&
    a.options === b.options &&
    a.shapeSettings.contactSkin === b.shapeSettings.contactSkin &&
    a.shapeSettings.solverGroups === b.shapeSettings.solverGroups
  )
}

export function isSensor({ options }: Collider): boolean {
  return (options & ColliderOption.Sensor) !== 0
}

/** False of the triangles of a concave mesh on a dynamic body, whose convex pieces collide in their place. */
export function canCollide({ options = 0 }: Collider | EncodedShape): boolean {
  return (options & ColliderOption.QueryOnly) === 0
}

/** Whether its shape has been edited since. */
export function isOutdated({ shape, revision }: Collider): boolean {
  return coreOf(shape).revision !== revision
}

export function surfaceOf({ encoded }: Collider): ArrayBuffer {
  return encoded.queryGeometry ?? encoded.geometry
}
