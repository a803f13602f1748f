import { describe } from './input'

// Listeners declare their own event types, as they do in cannon-es.
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type
type Listener = ((event: AnyEvent) => void) | Function

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type AnyEvent = any

/** Calls listeners by the type of an event. Those added or removed during a dispatch count from the next one. */
export class EventTarget {
  /** The arrays are replaced, never edited, so a dispatch can walk one while its listeners make changes. */
  #listeners: Map<string, readonly Listener[]> | null = null

  /** Adding a listener twice has no further effect. */
  addEventListener(type: string, listener: Listener): this {
    if (typeof listener !== 'function') {
      throw new TypeError(`addEventListener: the listener must be a function, got ${describe(listener)}.`)
    }
    const listeners = (this.#listeners ??= new Map()).get(type) ?? []
    if (!listeners.includes(listener)) this.#listeners.set(type, [...listeners, listener])
    this.listenersChanged()
    return this
  }

  removeEventListener(type: string, listener: Listener): this {
    const rest = this.#listeners?.get(type)?.filter((other) => other !== listener)
    if (!rest) return this
    if (rest.length > 0) this.#listeners!.set(type, rest)
    else this.#listeners!.delete(type)
    this.listenersChanged()
    return this
  }

  hasEventListener(type: string, listener: Listener): boolean {
    return this.#listeners?.get(type)?.includes(listener) ?? false
  }

  hasAnyEventListener(type: string): boolean {
    return this.#listeners !== null && this.#listeners.has(type)
  }

  /** Sets `event.target` to this object and calls the listeners for `event.type`. */
  dispatchEvent(event: AnyEvent): this {
    const listeners = this.#listeners?.get(event.type)
    if (!listeners) return this
    event.target = this
    for (const listener of listeners) (listener as (event: AnyEvent) => void).call(this, event)
    return this
  }

  /** @internal Like `dispatchEvent`, but every listener runs, and what they throw is added to `errors`. */
  dispatchSafely(event: AnyEvent, errors: unknown[]): void {
    const listeners = this.#listeners?.get(event.type)
    if (!listeners) return
    event.target = this
    for (let i = 0; i < listeners.length; i++) {
      try {
        ;(listeners[i] as (event: AnyEvent) => void).call(this, event)
      } catch (error) {
        errors.push(error)
      }
    }
  }

  /** @internal Whether it has ever had one. */
  get hasListeners(): boolean {
    return this.#listeners !== null
  }

  /** @internal */
  listenersChanged(): void {}
}
