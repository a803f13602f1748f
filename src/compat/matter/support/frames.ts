// Requests the display's frames, for runners and renderers.
import { findCore } from '../../../core/hidden'
import { Common } from './common'
import { originalOf } from './identity'
import { BASE_DELTA } from './units'

/** How to cancel the next frame of each of an owner's loops, by what the loop is for. */
const loops = new WeakMap<object, Map<object, () => void>>()

/**
 * Calls `onFrame` in every frame until `stopFrames`, in place of any loop that the owner has for the same subject.
 * Without a display, a timer stands in at 60 Hz.
 */
export function startFrames(
  owner: { frameRequestId: number | null },
  subject: object,
  onFrame: (time: number) => void,
): void {
  const running = loops.get(originalOf(owner)) ?? new Map<object, () => void>()
  loops.set(originalOf(owner), running)
  const key = findCore(subject, Object) ?? subject
  running.get(key)?.()
  const display = typeof window === 'undefined' ? globalThis : window
  const hasFrames = typeof display.requestAnimationFrame === 'function'
  const request = (): void => {
    id = hasFrames ? display.requestAnimationFrame(frame) : setTimeout(() => frame(Common.now()), BASE_DELTA)
    // Node's timers are objects, which a store would take apart.
    owner.frameRequestId = Number(id)
  }
  const frame = (time: number): void => {
    request()
    onFrame(time)
  }
  let id = 0
  running.set(key, () => (hasFrames ? display.cancelAnimationFrame(id) : clearTimeout(id)))
  request()
}

export function stopFrames(owner: object): void {
  loops.get(originalOf(owner))?.forEach((cancel) => cancel())
  loops.delete(originalOf(owner))
}
