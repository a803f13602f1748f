// Phaser's world always listens for `collisionActive`, only to pass it on. Filling in every pair would cost as much as the
// step itself, so this finds the pairs that it has someone to pass on to.
import type { BodyData } from '../matter/bodies/body-data'
import { hasListeners } from '../matter/support/events'
import type { Loose } from '../matter/support/loose'
import type { Emitter, ForkBody } from './fork'

/** `Phaser.Physics.Matter.World`. */
export interface PhaserWorld extends Emitter {
  engine: Loose
  setEventsProxy(): void
}

/** By the listener that it has put on its engine. */
const worlds = new WeakMap<object, PhaserWorld>()

export function noteRelays(prototype: PhaserWorld): void {
  const { setEventsProxy } = prototype
  prototype.setEventsProxy = function (): void {
    setEventsProxy.call(this)
    const relay = this.engine.events.collisionActive?.at(-1)
    if (relay) worlds.set(relay, this)
  }
}

function isHeard(part: BodyData): boolean {
  const { onCollideActiveCallback, gameObject } = part as ForkBody
  if (onCollideActiveCallback || hasListeners(part, 'onCollideActive')) return true
  return !!gameObject && gameObject.listenerCount?.('collideActive') !== 0
}

export function heardParts(engine: Loose): typeof isHeard | null {
  const listeners = engine.events.collisionActive
  return listeners.length === 1 && worlds.get(listeners[0])?.listenerCount?.('collisionactive') === 0 ? isHeard : null
}
