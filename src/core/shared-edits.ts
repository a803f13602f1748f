// Any number of worlds may use a shape or a material, and it must keep none of them alive. So it tells of its edits to
// their logs, which hold only numbers.

/** Counts that belong to no world. They say that something that was worked out is still good, and cause no search. */
export const sharedEdits = {
  shapes: 0,
  /** Of any body, by a write or by going back to a snapshot. It is for what is kept of a pose between steps. */
  poses: 0,
}

/** A world that is further behind than this looks at all its shapes. */
const MAX_LOGGED_SHAPES = 1024

let collected: FinalizationRegistry<EditLog> | undefined

function close(log: EditLog): void {
  log.isClosed = true
}

/** One world's counts of the edits to the shapes and materials that it uses, or has used. They only rise. */
export class EditLog {
  shapes = 0
  /** Of heightfields, in place. These need not count among those of `shapes`. */
  cells = 0
  materials = 0
  /** Its world is gone. */
  isClosed = false
  private latest: number[] = []

  /** It is closed once `owner` has been collected. */
  constructor(owner: object) {
    if (typeof FinalizationRegistry === 'function') collected ??= new FinalizationRegistry(close)
    collected?.register(owner, this)
  }

  noteShape(serial: number): void {
    if (this.latest.length === 2 * MAX_LOGGED_SHAPES) this.latest = this.latest.slice(MAX_LOGGED_SHAPES)
    this.latest.push(serial)
    this.shapes++
  }

  /** The serial numbers of the shapes edited since `shapes` had this value. Null if that is too long ago. */
  shapesSince(count: number): Set<number> | null {
    const first = this.latest.length - (this.shapes - count)
    return first < 0 ? null : new Set(this.latest.slice(first))
  }
}

/** The logs of several worlds. Closed ones are dropped whenever it has doubled. */
class LogSet extends Set<EditLog> {
  private limit = 8

  join(log: EditLog): this {
    if (this.add(log).size < this.limit) return this
    for (const each of this) if (each.isClosed) this.delete(each)
    this.limit = 2 * this.size + 8
    return this
  }
}

/** The logs that a shape or a material writes to. Most have one, which needs no set. */
export type Audience = EditLog | LogSet | null

export function joined(audience: Audience, log: EditLog): Audience {
  if (audience === null || audience === log) return log
  if (audience instanceof LogSet) return audience.join(log)
  return audience.isClosed ? log : new LogSet([audience, log])
}

export function logsOf(audience: Audience): Iterable<EditLog> {
  return audience instanceof EditLog ? [audience] : (audience ?? [])
}
