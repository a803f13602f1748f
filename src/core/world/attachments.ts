// What acts on a world from a `preStep` listener, as a vehicle or a spring does, and is saved and goes back with it.
import type { Emitter } from '../event-target'
import type { Restore } from '../sync/table'

/** @internal */
export interface Attachment {
  readonly kind: 'spring' | 'vehicle'
  /** The public object. */
  readonly owner: object
  /** The first is the one that it is known by. */
  readonly bodies: readonly object[]
  /** What the world calls before each solve. */
  readonly listener: () => void
  /** Of its own state, and of its knowing that it is in this world. */
  save(): Restore
  /** A load has put it in this world. */
  enter?(world: object): void
  /** It is in the world no longer, after a restore or a load. */
  leave?(): void
}

/** @internal When an attachment acts. */
interface Turn {
  readonly attachment: Attachment
  /** How many of the user's own `preStep` listeners come before it. Null if the user has taken its listener off. */
  readonly listenersBefore: number | null
}

/** @internal A world's attachments. Each adds and removes its own listener, and only a restore or a load does so here. */
export class Attachments {
  private members = new Set<Attachment>()

  constructor(private readonly emitter: Emitter) {}

  add(attachment: Attachment): void {
    this.members.add(attachment)
  }

  delete(attachment: Attachment): void {
    this.members.delete(attachment)
  }

  /** In the order in which they act. */
  get turns(): Turn[] {
    const waiting = new Map<unknown, Attachment>(Array.from(this.members, (member) => [member.listener, member]))
    const turns: Turn[] = []
    this.emitter.listenersOf('preStep').forEach((listener, index) => {
      const attachment = waiting.get(listener)
      if (waiting.delete(listener)) turns.push({ attachment: attachment!, listenersBefore: index - turns.length })
    })
    for (const attachment of waiting.values()) turns.push({ attachment, listenersBefore: null })
    return turns
  }

  get bodies(): object[] {
    return [...this.members].flatMap(({ bodies }) => bodies)
  }

  ownersOf(kind: Attachment['kind']): object[] {
    return this.turns.flatMap(({ attachment }) => (attachment.kind === kind ? attachment.owner : []))
  }

  clear(): void {
    const ours = new Set<unknown>(Array.from(this.members, ({ listener }) => listener))
    for (const attachment of this.members) attachment.leave?.()
    this.members = new Set()
    if (ours.size === 0) return
    this.emitter.setListeners(
      'preStep',
      this.emitter.listenersOf('preStep').filter((listener) => !ours.has(listener)),
    )
  }

  /** For a load. Each has its turn among the listeners that there are. */
  addAll(turns: readonly Turn[]): void {
    if (turns.length === 0) return
    const others = this.emitter.listenersOf('preStep')
    const listeners: (typeof others)[number][] = []
    let passed = 0
    for (const { attachment, listenersBefore } of turns) {
      this.members.add(attachment)
      attachment.enter?.(this.emitter.target)
      if (listenersBefore === null) continue
      while (passed < Math.min(listenersBefore, others.length)) listeners.push(others[passed++])
      listeners.push(attachment.listener)
    }
    this.emitter.setListeners('preStep', listeners.concat(others.slice(passed)))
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
