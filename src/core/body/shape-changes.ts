// What lets a body of many shapes gain, lose or move one without going over the others.
import type { SubShape } from './sub-shape'

/** The sub-shapes of a body that its world has yet to hear of, by their keys. */
export class ShapeChanges {
  /** In order. They come after all the others. */
  readonly added = new Map<number, SubShape>()
  /** What has become of those that the world knows. Null for one that has gone. */
  readonly changed = new Map<number, SubShape | null>()

  /** Of both, those that have come since a query last looked. Null until one has. */
  private unseen: Map<number, SubShape | null> | null = null

  add(subShape: SubShape): void {
    this.added.set(subShape.key, subShape)
    this.unseen?.set(subShape.key, subShape)
  }

  note(key: number, subShape: SubShape | null): void {
    this.unseen?.set(key, subShape)
    if (!this.added.has(key)) this.changed.set(key, subShape)
    else if (subShape) this.added.set(key, subShape)
    else this.added.delete(key)
  }

  toShow(): ReadonlyMap<number, SubShape | null> {
    return this.unseen ?? new Map([...this.changed, ...this.added])
  }

  markSeen(): void {
    this.unseen = new Map()
  }

  /** Those that need colliders. */
  get subShapes(): SubShape[] {
    return [...this.changed.values(), ...this.added.values()].filter((subShape) => subShape !== null)
  }
}

// A body's lists of sub-shapes and of colliders are edited in place once they have two items. Shorter ones, which most
// bodies have, are replaced, so that snapshots can share them.

/** The list to edit and then to use in the place of this one. */
export function editable<Item>(list: readonly Item[]): Item[] {
  return list.length > 1 ? (list as Item[]) : list.slice()
}

/** The list with one more item. An array that has been pushed to keeps spare room, which a first item does without. */
export function appended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list.length < 2) return list.length === 0 ? [item] : [list[0], item]
  editable(list).push(item)
  return list
}

/** The same items, safe from later edits. */
export function detached<Item>(list: readonly Item[]): readonly Item[] {
  return list.length > 1 ? list.slice() : list
}
