// Vectors and quaternions whose components live elsewhere. They are instances of the maths classes, and their
// components are own enumerable accessors, so that spreading, JSON and structuredClone see them.
import type { Heap } from '../bridge/heap'
import { acceptsVector, type Components, isWithin, type Owner, refuseNumber } from './input'
import type { Vector } from './vocabulary'

/** Node's console calls the method of this name. Without one, it would show accessors and not their values. */
export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom')

const NAMES = ['x', 'y', 'z', 'w']

/** A vector quantity that can be written. */
export interface Quantity {
  readonly name: string
  /** The greatest magnitude of a component. */
  readonly limit: number
}

/** A quantity in a body's state. */
export interface StateQuantity extends Quantity {
  readonly slot: number
  /** The `BodyEdit` that writing it is. */
  readonly edit: number
}

export interface StateOwner {
  readonly body: Owner
  readonly heap: Heap
  readonly base: number
  mark(edits: number): void
}

/** Reads straight from a body's state, and queues the body when it is written. */
export class StateView {
  static readonly accessors: PropertyDescriptor[] = [
    function (this: StateView): number {
      return this.#heap.f64[this.#at]
    },
    function (this: StateView): number {
      return this.#heap.f64[this.#at + 1]
    },
    function (this: StateView): number {
      return this.#heap.f64[this.#at + 2]
    },
    function (this: StateView): number {
      return this.#heap.f64[this.#at + 3]
    },
  ].map((get, index) => ({
    enumerable: true,
    get,
    set(this: StateView, value: number): void {
      if (this.#admits(index, value)) this.#store(index, value)
    },
  }))

  #heap: Heap
  #at: number
  readonly #size: number
  readonly #owner: StateOwner
  readonly #quantity: StateQuantity
  readonly #next: StateView | null

  constructor(size: number, owner: StateOwner, quantity: StateQuantity, next: StateView | null) {
    this.#heap = owner.heap
    this.#at = owner.base + quantity.slot
    this.#size = size
    this.#owner = owner
    this.#quantity = quantity
    this.#next = next
    for (let i = 0; i < size; i++) Object.defineProperty(this, NAMES[i], StateView.accessors[i])
  }

  /** Points a body's views at the place that its state has moved to. */
  static follow(first: StateView | null): void {
    for (let view = first; view !== null; view = view.#next) {
      view.#heap = view.#owner.heap
      view.#at = view.#owner.base + view.#quantity.slot
    }
  }

  set(x: number, y: number, z: number, w: number): this {
    const size = this.#size
    if (!this.#admits(0, x) || !this.#admits(1, y) || (size > 2 && !this.#admits(2, z))) return this
    if (size > 3) {
      const { name, limit } = this.#quantity
      if (!this.#admits(3, w)) return this
      if (x * x + y * y + z * z + w * w < 1e-6 && !acceptsVector(this.#owner.body, name, { x, y, z, w }, 4, limit)) {
        return this
      }
      this.#store(3, w)
    }
    if (size > 2) this.#store(2, z)
    this.#store(1, y)
    this.#store(0, x)
    return this
  }

  copy(source: Components): this {
    if (typeof source === 'object' && source !== null) return this.set(source.x, source.y, source.z!, source.w!)
    acceptsVector(this.#owner.body, this.#quantity.name, source, this.#size, 0)
    return this
  }

  #admits(index: number, value: number): boolean {
    const { name, limit } = this.#quantity
    if (isWithin(value, limit) || value === this.#heap.f64[this.#at + index]) return true
    return refuseNumber(this.#owner.body, `${name}.${NAMES[index]}`, value, -limit, limit)
  }

  #store(index: number, value: number): void {
    const { f64 } = this.#heap
    if (f64[this.#at + index] === value) return
    f64[this.#at + index] = value
    this.#owner.mark(this.#quantity.edit)
  }
}

/** A quantity that is kept in some other form, or worked out when it is read. */
export interface Link extends Quantity {
  readonly owner: Owner
  read(): readonly number[]
  /** Gets checked components that differ from the present ones, in a new array. */
  write(components: number[]): void
}

export class LinkedView {
  static readonly accessors: PropertyDescriptor[] = NAMES.map((_, index) => ({
    enumerable: true,
    get(this: LinkedView): number {
      return this.#link.read()[index]
    },
    set(this: LinkedView, value: number): void {
      const components = [...this.#link.read()]
      components[index] = value
      this.#write(components)
    },
  }))

  readonly #size: number
  readonly #link: Link

  constructor(size: number, link: Link) {
    this.#size = size
    this.#link = link
    for (let i = 0; i < size; i++) Object.defineProperty(this, NAMES[i], LinkedView.accessors[i])
  }

  set(...values: number[]): this {
    this.#write(this.#link.read().map((old, i) => (i < this.#size ? values[i] : old)))
    return this
  }

  copy(source: Components): this {
    if (typeof source === 'object' && source !== null) return this.set(source.x, source.y, source.z!, source.w!)
    acceptsVector(this.#link.owner, this.#link.name, source, this.#size, 0)
    return this
  }

  #write(components: number[]): void {
    const { owner, name, limit } = this.#link
    const present = this.#link.read()
    if (components.every((value, i) => value === present[i])) return
    const bad = components.findIndex((value, i) => value !== present[i] && !isWithin(value, limit))
    if (bad < 0) this.#link.write(components)
    else refuseNumber(owner, `${name}.${NAMES[bad]}`, components[bad], -limit, limit)
  }
}

export type StateViewClass<T = Vector> = new (owner: StateOwner, quantity: StateQuantity, next: StateView | null) => T
export type LinkedViewClass<T = Vector> = new (link: Link) => T

/** The maths class's constructor must not run: turning its fields into accessors would make the object slow. */
function disguise(
  View: { prototype: object },
  Base: typeof StateView | typeof LinkedView,
  Maths: new () => object,
): void {
  Object.setPrototypeOf(View.prototype, Maths.prototype)
  const method = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true })
  const { set, copy } = Base.prototype
  // `new vector.constructor()` is a common way to make another.
  Object.defineProperties(View.prototype, { set: method(set), copy: method(copy), constructor: method(Maths) })
  Object.defineProperty(View.prototype, INSPECT, method(Maths.prototype.clone))
}

/** The two kinds of view for a maths class with so many components. */
export function defineViews<T extends object>(
  Maths: new () => T,
  size: number,
): [StateViewClass<T>, LinkedViewClass<T>] {
  class State extends StateView {
    constructor(owner: StateOwner, quantity: StateQuantity, next: StateView | null) {
      super(size, owner, quantity, next)
    }
  }
  class Linked extends LinkedView {
    constructor(link: Link) {
      super(size, link)
    }
  }
  disguise(State, StateView, Maths)
  disguise(Linked, LinkedView, Maths)
  return [State as unknown as StateViewClass<T>, Linked as unknown as LinkedViewClass<T>]
}
