// What acts on a world from a `preStep` listener, as a vehicle does, and goes back with its snapshots.
import type { Emitter } from '../event-target'
import type { Restore } from '../sync/table'

/** @internal */
export interface Attachment {
  /** What the world calls before each solve. */
  readonly listener: () => void
  /** Of its own state, and of its knowing that it is in this world. */
  save(): Restore
  /** The world has gone back to before it was added. */
  leave?(): void
}

/** @internal A world's attachments. Each adds and removes its own listener, and only a restore does so here. */
export class Attachments {
  private members = new Set<Attachment>()

  constructor(private readonly emitter: Emitter) {}

  add(attachment: Attachment): void {
    this.members.add(attachment)
  }

  delete(attachment: Attachment): void {
    this.members.delete(attachment)
  }

  save(): Restore {
    const saved = new Set(this.members)
    const restorers = Array.from(saved, (attachment) => attachment.save())
    const order = this.emitter.listenersOf('preStep')
    return () => {
      const listeners = new Set<unknown>([...this.members, ...saved].map(({ listener }) => listener))
      for (const attachment of this.members) if (!saved.has(attachment)) attachment.leave?.()
      this.members = new Set(saved)
      for (const restore of restorers) restore()
      if (listeners.size === 0) return
      const others = this.emitter.listenersOf('preStep').filter((listener) => !listeners.has(listener))
      this.emitter.setListeners('preStep', reinsert(others, listeners, order))
    }
  }
}

/** The order of listeners decides results. So each of ours goes back in after the one that it followed in `order`. */
function reinsert<Listener>(list: Listener[], ours: ReadonlySet<unknown>, order: readonly Listener[]): Listener[] {
  let place = 0
  for (const listener of order) {
    if (ours.has(listener)) list.splice(place++, 0, listener)
    else place = Math.max(place, list.indexOf(listener) + 1)
  }
  return list
}
