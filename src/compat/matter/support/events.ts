import type { Loose, LooseFunction } from './loose'

/** The listeners share one copy of the event, which has its inherited fields too. */
function deliver(source: Loose, name: string, event: Loose): void {
  if (!hasListeners(source, name)) return
  const delivered: Loose = {}
  for (const key in event) delivered[key] = event[key]
  delivered.name = name
  delivered.source = source
  for (const listener of source.events[name]) listener.call(source, delivered)
}

/** The public `Events` itself, so that a plugin's patch sees every event, but without the types of the sources. */
export const Events = {
  on(source: Loose, names: string, listener: Loose): Loose {
    const events = source.events || {}
    for (const name of names.split(' ')) (events[name] ||= []).push(listener)
    source.events = events
    return listener
  },

  off(source: Loose, names?: string | LooseFunction, listener?: LooseFunction): void {
    const { events } = source
    if (!names) source.events = {}
    if (!names || !events) return
    const unwanted = typeof names === 'function' ? names : listener
    for (const name of typeof names === 'function' ? Object.keys(events) : names.split(' ')) {
      events[name] = unwanted ? (events[name] ?? []).filter((each: LooseFunction) => each !== unwanted) : []
    }
  },

  trigger(source: Loose, names: string, event?: Loose): void {
    if (!source.events) return
    if (names.includes(' ')) for (const name of names.split(' ')) deliver(source, name, event)
    else deliver(source, names, event)
  },
}

export const hasListeners = (source: Loose, name: string): boolean => source.events?.[name]?.length > 0
