import type { Emitter } from '../event-target'
import type { Restore } from '../sync/table'

/** Something that listeners have yet to hear of. What they throw is added to `errors`. */
export interface QueuedEvent {
  /** Called for all events of a round before any `send`. */
  sendFirst?(errors: unknown[]): void
  send(errors: unknown[]): void
}

/** Listeners that keep undoing each other's work are cut off after so many rounds, and go on in the next step. */
const MAX_ROUNDS = 100

/** Calls listeners when it is safe for them to do anything. What they throw waits, so that no event is lost. */
export class EventQueue {
  /** What user code has thrown since the last `throwErrors`. */
  readonly errors: unknown[] = []
  private pending: QueuedEvent[] = []
  private isBusy = false

  get isEmpty(): boolean {
    return this.pending.length === 0
  }

  get isDelivering(): boolean {
    return this.isBusy
  }

  push(event: QueuedEvent): void {
    this.pending.push(event)
  }

  /** Queues an event for one target's listeners. */
  post(target: Emitter, event: object): void {
    this.push({ send: (errors) => target.emit(event, errors) })
  }

  deliver(): void {
    if (this.isEmpty || this.isBusy) return
    this.isBusy = true
    for (let round = 0; round < MAX_ROUNDS && !this.isEmpty; round++) {
      const batch = this.pending
      this.pending = []
      for (const event of batch) event.sendFirst?.(this.errors)
      for (const event of batch) event.send(this.errors)
    }
    this.isBusy = false
  }

  /** Throws the first error that a listener threw. Any others go to the console. */
  throwErrors(): void {
    if (this.errors.length === 0 || this.isBusy) return
    const [first, ...others] = this.errors.splice(0)
    if (others.length > 0) console.error(`World: listeners threw ${others.length} more errors, such as:`, others[0])
    throw first
  }

  clear(): void {
    this.pending = []
  }

  save(): Restore {
    const pending = this.pending.slice()
    return () => (this.pending = pending.slice())
  }
}
