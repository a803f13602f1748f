// What worlds need of a shape. A shape's public fields may be edited at any time, so they never read those.

/** The kernel's bytes for one collider. */
export interface EncodedShape {
  readonly geometry: ArrayBuffer
  /** What queries see, if `geometry` only collides in its place. */
  readonly queryGeometry?: ArrayBuffer
  /** `ColliderOption` bits, where a shape's colliders divide colliding and being queried between them. */
  readonly options?: number
}

export interface MassData {
  /** In 2D, the area. */
  readonly volume: number
  readonly centre: readonly number[]
  /** The tensor per unit mass about the centroid, as xx, yy, zz, xy, yz, zx. In 2D only zz counts. */
  readonly inertia: readonly number[]
}

/** A new object each time, since bodies note on it what they work out from it in their dimension. */
export function noMass(): MassData {
  return { volume: 0, centre: [0, 0, 0], inertia: [0, 0, 0, 0, 0, 0] }
}

/**
 * One state of a shape, made from fields that have been checked. It never changes, so equal shapes may share one. Its
 * mass and its bytes are worked out when they are first asked for.
 */
export abstract class Geometry<Point = unknown> {
  /** The shape's fields as they were when this was built from them. A saved world holds these. */
  source?: object
  private knownMass?: MassData
  private pieces?: readonly EncodedShape[]
  private dynamicPieces?: readonly EncodedShape[]

  constructor(
    /** No part of it is further from the origin. */
    readonly boundingRadius: number,
    /** By how much it is grown all round. */
    readonly convexRadius = 0,
  ) {}

  /** Nothing may edit the values afterwards. */
  builtFrom(source: object): this {
    this.source = source
    return this
  }

  get mass(): MassData {
    return (this.knownMass ??= this.computeMass())
  }

  /** One entry for each collider. Each call gives the same objects. */
  encode(isDynamic: boolean): readonly EncodedShape[] {
    this.pieces ??= this.encodePieces().map((geometry) => ({ geometry }))
    return isDynamic ? (this.dynamicPieces ??= this.encodeDynamic(this.pieces)) : this.pieces
  }

  /** Points that, grown by `convexRadius`, bound it along some directions. Without them, its bounds are a sphere's. */
  boundingPoints(_directions?: readonly Point[]): readonly Point[] | undefined {
    return undefined
  }

  /** What a scale must be, if it cannot take this one. */
  scaleNeeded(_scale: readonly number[]): string | undefined {
    return undefined
  }

  /** No factor is zero. A shape with no size to scale is left as it is. */
  scaled(_scale: readonly number[]): Geometry<Point> {
    return this
  }

  /** Whether it differs from another only by edits to the same bytes, which worlds follow cell by cell. */
  isEditOf(_previous: Geometry | undefined): boolean {
    return false
  }

  protected abstract computeMass(): MassData

  protected abstract encodePieces(): ArrayBuffer[]

  /** What takes the place of its pieces on a dynamic body. */
  protected encodeDynamic(pieces: readonly EncodedShape[]): readonly EncodedShape[] {
    const substitute = this.encodeSubstitute()
    return substitute ? [{ geometry: substitute, queryGeometry: pieces[0].geometry }] : pieces
  }

  /** For a surface of one piece: the solid that collides in its place on a dynamic body. */
  protected encodeSubstitute(): ArrayBuffer | undefined {
    return undefined
  }
}

/** Of a shape that has no dimensions to set and no mass, such as a plane. */
export class MasslessGeometry extends Geometry<never> {
  constructor(
    boundingRadius: number,
    private readonly encodePiece?: () => ArrayBuffer,
  ) {
    super(boundingRadius)
  }

  protected computeMass(): MassData {
    return noMass()
  }

  protected encodePieces(): ArrayBuffer[] {
    return this.encodePiece ? [this.encodePiece()] : []
  }
}

/** The scale of one use of a shape. It keeps the scaled geometry for as long as the shape keeps its own. */
export class Scaling {
  private from?: Geometry
  private scaled?: Geometry

  constructor(readonly factors: readonly number[]) {}

  of(geometry: Geometry): Geometry {
    if (geometry !== this.from) this.scaled = geometry.scaled(this.factors)
    this.from = geometry
    return this.scaled!
  }
}
