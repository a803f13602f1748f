import { acceptsVector, type Components, type Owner, refuse } from '../input'
import { MAX_OFFSET } from '../limits'
import { ShapeBase } from '../shape'
import type { Link } from '../views'
import type { Vector } from '../vocabulary'
import { type BodyCore, Edit } from './core'
import { newPlacementKey, ORIGIN, type Placement } from './placement'

/** Checks what is to be put on a body. Null if it was rejected. */
export function placementFor(
  { space }: BodyCore,
  owner: Owner,
  key: number,
  shape: unknown,
  offset: Components | null | undefined,
  turn: unknown,
): Placement | null {
  if (!(shape instanceof ShapeBase) || !space.isShape(shape)) {
    refuse(owner, 'shape', `a ${space.axes}D Shape`, shape)
    return null
  }
  if (offset != null && !acceptsVector(owner, 'offset', offset, space.axes, MAX_OFFSET)) return null
  const orientation = turn == null ? space.noOrientation : space.readOrientation(owner, 'orientation', turn)
  if (orientation === null) return null
  shape.markPlaced()
  return {
    key,
    shape,
    offset: offset == null ? ORIGIN : [offset.x, offset.y, space.axes === 3 ? offset.z! : 0],
    orientation,
    rotation: space.rotationOf(orientation),
  }
}

/**
 * A body's `shapes`, `shapeOffsets` and orientations, made when they are first asked for. They are plain arrays, so
 * edits to them are found by comparing them with what they last showed.
 */
export class ShapeArrays {
  shapes: ShapeBase[] = []
  offsets: Vector[] = []
  orientations: (Components | number)[] = []
  private shown: { placement: Placement; offset: Vector; orientation: Components | number }[] = []

  constructor(private readonly core: BodyCore) {
    this.show()
  }

  /** The arrays are about to be handed to the user. */
  static lend(core: BodyCore): ShapeArrays {
    core.mark(Edit.Arrays)
    return (core.arrays ??= new ShapeArrays(core))
  }

  show(): void {
    const { core } = this
    const old = new Map(this.shown.map((entry) => [entry.placement.key, entry]))
    this.shown = core.settings.placements.map((placement) => {
      const { key } = placement
      const kept = old.get(key)
      const offset = kept?.offset ?? new core.space.LinkedVector(this.link(placement, 'offset', 'shapeOffsets'))
      // A view follows its placement by itself. An angle does not.
      if (typeof kept?.orientation === 'object') return { placement, offset, orientation: kept.orientation }
      return {
        placement,
        offset,
        orientation: core.space.showOrientation(this.link(placement, 'orientation', 'shapeOrientations')),
      }
    })
    this.shapes.length = this.offsets.length = this.orientations.length = this.shown.length
    this.shown.forEach(({ placement, offset, orientation }, i) => {
      this.shapes[i] = placement.shape
      this.offsets[i] = offset
      this.orientations[i] = orientation
    })
  }

  /** Takes over what the user has done to the arrays. There is no call to throw from, so bad entries only warn. */
  absorb(): void {
    const { core, shapes, offsets, orientations, shown } = this
    let same = shapes.length === shown.length
    for (let i = 0; same && i < shown.length; i++) {
      const { placement, offset, orientation } = shown[i]
      same = shapes[i] === placement.shape && offsets[i] === offset && orientations[i] === orientation
    }
    if (same) return
    const owner: Owner = {
      errorLabel: core.body.errorLabel,
      reject: (error) => console.warn(`${error.message} It was left out.`),
    }
    const keys = new Map(shown.map(({ placement, offset }) => [offset, placement.key]))
    const placements = Array.from(shapes, (shape, i) => {
      const key = keys.get(offsets[i]) ?? newPlacementKey()
      keys.delete(offsets[i])
      return placementFor(core, owner, key, shape, offsets[i], orientations[i])
    })
    core.setPlacements(placements.filter((placement) => placement !== null))
  }

  private link(first: Placement, field: 'offset' | 'orientation', name: string): Link {
    const { core } = this
    const isIt = ({ key }: Placement): boolean => key === first.key
    let index = 0
    return {
      owner: core.body,
      name,
      limit: MAX_OFFSET,
      read(): readonly number[] {
        const { placements } = core.settings
        if (placements[index]?.key !== first.key) index = placements.findIndex(isIt)
        return (placements[index] ?? first)[field]
      },
      write(components): void {
        const change =
          field === 'offset'
            ? { offset: components }
            : { orientation: components, rotation: core.space.rotationOf(components) }
        core.setPlacements(
          core.placements.map((placement) => (isIt(placement) ? { ...placement, ...change } : placement)),
        )
      },
    }
  }
}
