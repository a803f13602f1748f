import { attachCore, findCore } from './hidden'
import { refuse } from './validate'

// Listeners declare their own event types, as they do in cannon-es.
// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type
type Listener = ((event: AnyEvent) => void) | Function

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type AnyEvent = any

const NO_LISTENERS: readonly Listener[] = []

/** @internal The listeners of an `EventTarget`. The core of a body, a world or a joint is one of these. */
export class Emitter {
  /** The arrays are replaced, never edited, so a dispatch can walk one while its listeners make changes. */
  private listeners: Map<string, readonly Listener[]> | null = null

  constructor(readonly target: object) {}

  /** Whether it has ever had one. */
  get hasListeners(): boolean {
    return this.listeners !== null
  }

  hears(type: string): boolean {
    return this.listeners !== null && this.listeners.has(type)
  }

  listenersOf(type: string): readonly Listener[] {
    return this.listeners?.get(type) ?? NO_LISTENERS
  }

  setListeners(type: string, listeners: readonly Listener[]): void {
    if (listeners.length > 0) (this.listeners ??= new Map()).set(type, listeners)
    else this.listeners?.delete(type)
    this.listenersChanged()
  }

  /** Every listener runs, and what they throw is added to `errors`. */
  emit(event: AnyEvent, errors: unknown[]): void {
    const listeners = this.listeners?.get(event.type)
    if (!listeners) return
    event.target = this.target
    for (let i = 0; i < listeners.length; i++) {
      try {
        ;(listeners[i] as (event: AnyEvent) => void).call(this.target, event)
      } catch (error) {
        errors.push(error)
      }
    }
  }

  protected listenersChanged(): void {}
}

function listenersOf(target: object, type: string): readonly Listener[] {
  return findCore(target, Emitter)?.listenersOf(type) ?? NO_LISTENERS
}

/** A target that is no more than that has no core until it is listened to. */
function emitterOf(target: object): Emitter {
  return findCore(target, Emitter) ?? attachCore(target, new Emitter(target))
}

/** An event as its listener gets it. */
type Delivered<Type, Details, Target> = Details & { type: Type; target: Target }

/**
 * Calls listeners by the type of an event. Those added or removed during a dispatch count from the next one.
 * `Events` maps each type to what its event carries, for `on`.
 */
export class EventTarget<Events = AnyEvent> {
  /** Adds a listener, typed by the name of the event. Returns a function that removes it. */
  on<Type extends keyof Events & string>(
    type: Type,
    listener: (event: Delivered<Type, Events[Type], this>) => void,
  ): () => void {
    this.addEventListener(type, listener)
    return () => void this.removeEventListener(type, listener)
  }

  /** Adding a listener twice has no further effect. */
  addEventListener(type: string, listener: Listener): this {
    if (typeof listener !== 'function') refuse('addEventListener', 'the listener', 'a function', listener)
    const listeners = listenersOf(this, type)
    if (!listeners.includes(listener)) emitterOf(this).setListeners(type, [...listeners, listener])
    return this
  }

  removeEventListener(type: string, listener: Listener): this {
    const listeners = listenersOf(this, type)
    const rest = listeners.filter((other) => other !== listener)
    if (rest.length < listeners.length) emitterOf(this).setListeners(type, rest)
    return this
  }

  hasEventListener(type: string, listener: Listener): boolean {
    return listenersOf(this, type).includes(listener)
  }

  hasAnyEventListener(type: string): boolean {
    return listenersOf(this, type).length > 0
  }

  /** Sets `event.target` to this object and calls the listeners for `event.type`. */
  dispatchEvent(event: AnyEvent): this {
    const listeners = listenersOf(this, event.type)
    if (listeners.length > 0) event.target = this
    for (const listener of listeners) (listener as (event: AnyEvent) => void).call(this, event)
    return this
  }
}
