import type { Body } from '../bodies/body'
import type { Pair } from '../collision/pair'
import type { Composite } from '../composites/composite'
import type { MouseConstraint } from '../constraints/mouse-constraint'
import type { Engine } from '../engine/engine'
import type { Runner } from '../engine/runner'
import type { Mouse } from '../render/mouse'
import type { Render } from '../render/render'
import type { Loose, LooseFunction } from './loose'

export interface IEvent<T> {
  name: string
  source: T
}

export interface IEventComposite<T> extends IEvent<T> {
  name: 'beforeAdd' | 'afterAdd' | 'beforeRemove' | 'afterRemove'
  object: Loose
}

export interface IEventTimestamped<T> extends IEvent<T> {
  timestamp: number
  /** On an engine's events: the length of the update in milliseconds. */
  delta: number
}

export interface IEventCollision<T> extends IEventTimestamped<T> {
  name: 'collisionStart' | 'collisionActive' | 'collisionEnd'
  pairs: Pair[]
}

export interface IMouseEvent<T> extends IEvent<T> {
  name: 'mousedown' | 'mousemove' | 'mouseup'
  mouse: Mouse
}

export interface IDragEvent<T> extends IEvent<T> {
  name: 'startdrag' | 'enddrag'
  mouse: Mouse
  body: Body
}

export type ICallback<T> = (event: IEvent<T>) => void
export type ICollisionCallback = (event: IEventCollision<Engine>) => void
export type ICompositeCallback = (event: IEventComposite<Composite>) => void
export type IEngineCallback = (event: IEventTimestamped<Engine>) => void
export type IMouseCallback = (event: IMouseEvent<MouseConstraint>) => void
export type IRenderCallback = (event: IEventTimestamped<Render>) => void
export type IRunnerCallback = (event: IEventTimestamped<Runner>) => void

type RunnerEventName = 'beforeTick' | 'tick' | 'afterTick' | 'beforeUpdate' | 'afterUpdate'

export interface EventsModule {
  /** Listens for one event, or for several whose names are separated by spaces. Returns the listener. */
  on<C extends ICollisionCallback>(source: Engine, name: IEventCollision<Engine>['name'], listener: C): C
  on<C extends IEngineCallback>(source: Engine, name: 'beforeUpdate' | 'beforeSolve' | 'afterUpdate', listener: C): C
  on<C extends ICompositeCallback>(source: Composite, name: IEventComposite<Composite>['name'], listener: C): C
  on<C extends IRenderCallback>(source: Render, name: 'beforeRender' | 'afterRender', listener: C): C
  on<C extends IRunnerCallback>(source: Runner, name: RunnerEventName, listener: C): C
  on<C extends IMouseCallback>(source: MouseConstraint, name: IMouseEvent<MouseConstraint>['name'], listener: C): C
  on<C extends (event: IDragEvent<MouseConstraint>) => void>(
    source: MouseConstraint,
    name: 'startdrag' | 'enddrag',
    listener: C,
  ): C
  on<T, C extends (event: IEvent<T>) => void>(source: T, names: string, listener: C): C
  /** Removes a listener from the named events, or from all if it comes second. With no listener, removes every one. */
  off(source: Loose, names?: string | LooseFunction, listener?: LooseFunction): void
  /** Calls the listeners with a copy of `event`, to which `name` and `source` are added. */
  trigger(source: Loose, names: string, event?: Loose): void
}

/** Listeners, kept by name in the `events` field of any object. */
export const Events: EventsModule = {
  on(source: Loose, names: string, listener: Loose): Loose {
    const events = source.events || {}
    for (const name of names.split(' ')) (events[name] ||= []).push(listener)
    source.events = events
    return listener
  },

  off(source, names, listener) {
    const { events } = source
    if (!names) source.events = {}
    if (!names || !events) return
    const unwanted = typeof names === 'function' ? names : listener
    for (const name of typeof names === 'function' ? Object.keys(events) : names.split(' ')) {
      events[name] = unwanted ? (events[name] ?? []).filter((each: LooseFunction) => each !== unwanted) : []
    }
  },

  trigger(source, names, event) {
    if (!source.events) return
    for (const name of names.split(' ')) {
      if (!hasListeners(source, name)) continue
      const delivered = { ...event, name, source }
      for (const listener of source.events[name]) listener.call(source, delivered)
    }
  },
}

/** @internal */
export const hasListeners = (source: Loose, name: string): boolean => source.events?.[name]?.length > 0
