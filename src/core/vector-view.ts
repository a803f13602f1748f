// A vector or quaternion whose components live elsewhere: in the kernel's memory, in a setting, or nowhere until they
// are read. Its components are own enumerable accessors, so that spreading, JSON and structuredClone see them.
import { coreBehindProxy, showCoreToProxies, PrivateFieldsOn } from './hidden'
import { acceptsVector, type Components, isWithin, MIN_SQUARED_LENGTH, type Owner } from './validate'
import { refuseNumber, refuseZeroLength } from './validate'

/** Node's console calls the method of this name. Without one, it would show accessors and not their values. */
export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom')

const NAMES = ['x', 'y', 'z', 'w']

/** Where a view's components are. Those that are written have not been checked. */
export interface VectorSource {
  read(index: number): number
  write(index: number, value: number): void
}

class VectorView extends PrivateFieldsOn {
  readonly #source: VectorSource

  constructor(object: object, source: VectorSource) {
    super(object)
    this.#source = showCoreToProxies(object, source)
  }

  static sourceOf(view: object): VectorSource {
    return #source in view ? view.#source : coreBehindProxy(view)
  }
}

const { sourceOf } = VectorView

// Four functions, and not one closure over the index, so that the compiler sees a constant in each.
const ACCESSORS: PropertyDescriptor[] = [
  function (this: object): number {
    return sourceOf(this).read(0)
  },
  function (this: object): number {
    return sourceOf(this).read(1)
  },
  function (this: object): number {
    return sourceOf(this).read(2)
  },
  function (this: object): number {
    return sourceOf(this).read(3)
  },
].map((get, index) => ({
  enumerable: true,
  configurable: true,
  get,
  set(this: object, value: number): void {
    sourceOf(this).write(index, value)
  },
}))

/** Returns a function that makes views with a prototype and so many components. */
function viewsWith<View>(prototype: object, size: number): (source: VectorSource) => View {
  // A constructor of its own gives these views a hidden class of their own, with room for their fields.
  const Blank = function (): void {} as unknown as new () => object
  Blank.prototype = prototype
  return (source) => {
    const view = new VectorView(new Blank(), source)
    for (let i = 0; i < size; i++) Object.defineProperty(view, NAMES[i], ACCESSORS[i])
    return view as View
  }
}

/** A source that checks what is written, and takes all of a `set` or none of it. */
export abstract class CheckedSource implements VectorSource {
  abstract readonly owner: Owner
  abstract readonly name: string
  /** The greatest absolute value of a component. */
  abstract readonly limit: number
  /** 2, 3 or 4. */
  abstract readonly size: number
  /** It must not be set to zero. It may pass through zero while its components are written one by one. */
  abstract readonly isDirection: boolean

  abstract read(index: number): number

  /** It only follows something else so far, so a `set` counts even if it changes no component. */
  protected get isImplied(): boolean {
    return false
  }

  /** Gets checked components, of which at least one is new. Those beyond `size` mean nothing. */
  protected abstract store(x: number, y: number, z: number, w: number): void

  write(index: number, value: number): void {
    if (value === this.read(index) || !this.accepts(index, value)) return
    const { size } = this
    this.store(
      index === 0 ? value : this.read(0),
      index === 1 ? value : this.read(1),
      index === 2 ? value : size > 2 ? this.read(2) : 0,
      index === 3 ? value : size > 3 ? this.read(3) : 0,
    )
  }

  set(x: number, y: number, z: number, w: number): void {
    const hasZ = this.size > 2
    const hasW = this.size > 3
    if (!this.accepts(0, x) || !this.accepts(1, y) || (hasZ && !this.accepts(2, z)) || (hasW && !this.accepts(3, w)))
      return
    if (this.isDirection && x * x + y * y + (hasZ ? z * z : 0) + (hasW ? w * w : 0) <= MIN_SQUARED_LENGTH)
      return void refuseZeroLength(this.owner, this.name)
    const isNew =
      x !== this.read(0) || y !== this.read(1) || (hasZ && z !== this.read(2)) || (hasW && w !== this.read(3))
    if (isNew || this.isImplied) this.store(x, y, z, w)
  }

  copy(value: Components): void {
    if (typeof value === 'object' && value !== null) this.set(value.x, value.y, value.z!, value.w!)
    else acceptsVector(this.owner, this.name, value, this.size)
  }

  /** A step can carry a value past the limit, and writing that back changes nothing. */
  protected accepts(index: number, value: number): boolean {
    if (isWithin(value, this.limit) || value === this.read(index)) return true
    return refuseNumber(this.owner, `${this.name}.${NAMES[index]}`, value, -this.limit, this.limit)
  }
}

/** A vector that is kept as an array, or worked out when it is read. */
export interface VectorProperty {
  readonly owner: Owner
  readonly name: string
  readonly limit: number
  readonly isDirection?: boolean
  isImplied?(): boolean
  get(): readonly number[]
  /** One component, where that is less work than all. */
  read?(index: number): number
  /** Gets a new array, with whatever `get` has beyond the vector's size. Without it, writes are dropped. */
  set?(components: number[]): void
}

class PropertySource extends CheckedSource {
  readonly owner: Owner
  readonly name: string
  readonly limit: number
  readonly isDirection: boolean

  constructor(
    private readonly property: VectorProperty,
    readonly size: number,
  ) {
    super()
    this.owner = property.owner
    this.name = property.name
    this.limit = property.limit
    this.isDirection = property.isDirection ?? false
  }

  read(index: number): number {
    const { property } = this
    return property.read ? property.read(index) : property.get()[index]
  }

  protected override get isImplied(): boolean {
    return this.property.isImplied?.() ?? false
  }

  protected store(...components: number[]): void {
    this.property.set?.(this.property.get().map((old, i) => (i < this.size ? components[i] : old)))
  }
}

/** Makes views that are instances of `Vec2`, `Vec3` or `Quaternion`. */
export interface Views<View> {
  on(source: CheckedSource): View
  of(property: VectorProperty): View
}

/** The maths class's constructor is not run: turning its fields into accessors would make the object slow. */
export function defineViews<View extends { clone(): View }>(Maths: new () => View, size: number): Views<View> {
  const method = (value: unknown): PropertyDescriptor => ({ value, writable: true, configurable: true })
  const prototype = Object.create(Maths.prototype, {
    set: method(function (this: View, x: number, y: number, z: number, w: number): View {
      ;(sourceOf(this) as CheckedSource).set(x, y, z, w)
      return this
    }),
    copy: method(function (this: View, value: Components): View {
      ;(sourceOf(this) as CheckedSource).copy(value)
      return this
    }),
    [INSPECT]: method(Maths.prototype.clone),
  })
  const on = viewsWith<View>(prototype, size)
  return { on, of: (property) => on(new PropertySource(property, size)) }
}
