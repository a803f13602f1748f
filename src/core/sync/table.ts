// A table keeps one kind of the kernel's records in step with the objects that users edit.
import type { Kernel } from '../../bridge/kernel'
import type { BodyCore } from '../body/body-core'
import type { NewSubclassed } from '../class-fields'
import type { EditLog } from '../shared-edits'

/** Goes back to what was saved. It may be called any number of times. */
export type Restore = () => void

export interface Table {
  /** Whether a flush may have something to do. Every query asks, so it must be quick. */
  readonly isEdited: boolean
  /** Tells the kernel of the edits that it has not heard of. */
  flush(): void
  /** Called after a flush, along with the copy of the kernel's memory. The result is called once that is back. */
  save(): Restore
  /** The kernel is being emptied. Forgets every address, so that the next flush writes everything again. */
  reset(): void
}

/** What every table is given. */
export interface TableContext {
  readonly kernel: Kernel
  readonly newSubclassed: NewSubclassed
  readonly editLog: EditLog
  /** The kernel's events name things by id. Call this before an id is given up, and after a batch of edits. */
  drainEvents(): void
  /** A shape in the kernel has another number of pieces now, and its contacts may have gone on. */
  piecesChanged(): void
  /** The kernel has been told of a new `type`. */
  bodyRetyped(body: BodyCore): void
  /** And of a new `centerOfMass`. */
  bodyRecentred(body: BodyCore): void
  /** And of a pose that was written. */
  bodyPlaced(body: BodyCore): void
}

/** Going back edits the array in place. */
export function saveArray<T>(array: T[]): Restore {
  const saved = array.slice()
  return () => void array.splice(0, array.length, ...saved)
}

/** Goes back to each in turn. */
export function restoreAll(restorers: readonly Restore[]): Restore {
  return () => {
    for (const restore of restorers) restore()
  }
}

/** Going back writes through the setters, and only what differs. */
export function saveFields<T extends object>(objects: Iterable<T>, fields: readonly (keyof T)[]): Restore {
  const saved = Array.from(objects, (object) => ({ object, values: fields.map((field) => object[field]) }))
  return () => {
    for (const { object, values } of saved) {
      for (let i = 0; i < fields.length; i++)
        if (!Object.is(object[fields[i]], values[i])) object[fields[i]] = values[i]
    }
  }
}
