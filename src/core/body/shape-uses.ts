import type { ShapeBase } from '../shape'
import type { SubShape } from './sub-shape'

/**
 * Where a body uses each of its shapes, so that removing one needs no search. Those that are taken stay in the body's
 * list until that is next read, and then go together.
 */
export class ShapeUses {
  /** The keys of each shape's sub-shapes, in order, and how many of them have been taken. */
  private readonly byShape = new Map<ShapeBase, { keys: number[]; taken: number }>()
  private readonly gone = new Set<number>()

  constructor(subShapes: readonly SubShape[]) {
    for (const subShape of subShapes) this.add(subShape)
  }

  has(shape: ShapeBase): boolean {
    return this.byShape.has(shape)
  }

  add({ shape, key }: SubShape): void {
    const uses = this.byShape.get(shape)
    if (uses) uses.keys.push(key)
    else this.byShape.set(shape, { keys: [key], taken: 0 })
  }

  /** Returns the key of the first use of a shape that the body has. */
  take(shape: ShapeBase): number {
    const uses = this.byShape.get(shape)!
    const key = uses.keys[uses.taken++]
    if (uses.taken === uses.keys.length) this.byShape.delete(shape)
    else if (2 * uses.taken > uses.keys.length) this.byShape.set(shape, { keys: uses.keys.slice(uses.taken), taken: 0 })
    this.gone.add(key)
    return key
  }

  /** The list without those that have been taken since the last call. */
  compact(subShapes: readonly SubShape[]): readonly SubShape[] {
    if (this.gone.size === 0) return subShapes
    const rest = subShapes.filter(({ key }) => !this.gone.has(key))
    this.gone.clear()
    return rest
  }
}
