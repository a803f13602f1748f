import type { Body } from './bodies/body'
import type { Pair } from './collision/pair'
import type { Composite } from './composites/composite'
import type { MouseConstraint } from './constraints/mouse-constraint'
import type { Engine } from './engine/engine'
import type { Runner } from './engine/runner'
import type { Mouse } from './render/mouse'
import type { Render } from './render/render'
import { Events as untypedEvents } from './support/events'
import type { Loose, LooseFunction } from './support/loose'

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

interface EventsModule {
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
export const Events: EventsModule = untypedEvents
