import type { Address } from './exports'
import { Combine, GeometryField, GeometryFlag, MaterialField } from './generated/layout'
import type { Heap } from './heap'
import type { Kernel, Range } from './kernel'

/** Its lower corner and then its upper one. */
export type EditedBox = readonly number[]

export interface EditableGeometry {
  /** Brings a kernel's copy up to date, and returns where it has changed. */
  catchUp(heap: Heap, address: Address): EditedBox[]
  /** Brings it up to date for queries alone: the next `catchUp` returns what it would have. Says whether it was behind. */
  showEdits(heap: Heap, address: Address): boolean
}

interface DependentGeometry {
  readonly source: ArrayBuffer
  /** Writes the fields of a kernel's copy that follow from the source. */
  link(heap: Heap, address: Address, sourceAddress: Address): void
}

/** The geometries whose bytes are edited in place. */
export const editables = new WeakMap<ArrayBuffer, EditableGeometry>()

/** The geometries that need another in the kernel. */
export const dependents = new WeakMap<ArrayBuffer, DependentGeometry>()

export const sourceOf = (geometry: ArrayBuffer): ArrayBuffer => dependents.get(geometry)?.source ?? geometry

/** One block of kernel memory for each key, for as long as anything uses it. The count of uses follows the block. */
abstract class SharedBlocks<Key> {
  protected blocks = new Map<Key, Address>()
  private saved: ReadonlyMap<Key, Address> | null = null

  constructor(protected readonly kernel: Kernel) {}

  get addresses(): ReadonlyMap<Key, Address> {
    return this.blocks
  }

  /** The same map for as long as no block comes or goes. */
  protected get frozen(): ReadonlyMap<Key, Address> {
    return (this.saved ??= new Map(this.blocks))
  }

  /** With a copy of the memory, a copy of the map is the whole state. Returns the call that goes back to it. */
  save(): () => void {
    const saved = this.frozen
    return () => {
      if (this.saved === saved) return
      for (const [key, address] of saved) if (this.blocks.get(key) !== address) this.bringBack(key, address)
      this.blocks = new Map(saved)
      this.saved = saved
    }
  }

  /** The kernel has been emptied. */
  reset(): void {
    this.blocks.clear()
    this.saved = null
  }

  acquire(key: Key): Address {
    const size = this.sizeOf(key)
    let address = this.blocks.get(key)
    if (address === undefined) {
      address = this.kernel.exports.allocate(size + 4)
      this.blocks.set(key, address)
      this.saved = null
      this.write(key, address)
    }
    this.kernel.heap.i32[(address + size) >> 2]++
    return address
  }

  release(key: Key): void {
    const size = this.sizeOf(key)
    const address = this.blocks.get(key)!
    if (--this.kernel.heap.i32[(address + size) >> 2] > 0) return
    this.blocks.delete(key)
    this.saved = null
    this.kernel.exports.release(address, size + 4)
  }

  /** A snapshot has been loaded, and since it was taken this block has been freed or has moved. */
  protected bringBack(_key: Key, _address: Address): void {}

  /** A multiple of four. */
  protected abstract sizeOf(key: Key): number
  protected abstract write(key: Key, address: Address): void
}

/** A smaller geometry is quicker to copy than to step over. */
const MIN_OMITTED_BYTES = 2048
/** Holds all that a kernel's copy has of its own: its link to a source, and how far it has followed edits. */
const HEADER_BYTES = 256

/**
 * A snapshot keeps only the header of a large geometry, and its count of uses. The rest stays where it is, or is written
 * again from the buffer. That of an editable one may then be newer than its header says, which does no harm: catching
 * up writes present values, and finds where they have changed from the header alone.
 */
export class GeometryBlocks extends SharedBlocks<ArrayBuffer> {
  private readonly omitted = new WeakMap<object, readonly Range[]>()

  /** What a snapshot of the memory need not hold. */
  get omittedRanges(): readonly Range[] {
    const { frozen } = this
    const known = this.omitted.get(frozen)
    if (known) return known
    const ranges: Range[] = []
    for (const [geometry, address] of frozen) {
      const size = this.sizeOf(geometry)
      if (size < MIN_OMITTED_BYTES) continue
      const slack = this.kernel.exports.roundedSize(size + 4) - (size + 4)
      ranges.push([address + HEADER_BYTES, size - HEADER_BYTES])
      if (slack >= MIN_OMITTED_BYTES) ranges.push([address + size + 4, slack])
    }
    this.omitted.set(frozen, ranges)
    return ranges
  }

  protected override bringBack(geometry: ArrayBuffer, address: Address): void {
    if (this.sizeOf(geometry) < MIN_OMITTED_BYTES) return
    this.kernel.heap.bytes(address, geometry.byteLength).set(new Uint8Array(geometry, HEADER_BYTES), HEADER_BYTES)
  }

  protected sizeOf(geometry: ArrayBuffer): number {
    return (geometry.byteLength + 3) & ~3
  }

  protected write(geometry: ArrayBuffer, address: Address): void {
    this.kernel.heap.bytes(address, geometry.byteLength).set(new Uint8Array(geometry))
    const source = sourceOf(geometry)
    if (source === geometry) return
    this.acquire(source)
    this.relink(geometry)
  }

  override release(geometry: ArrayBuffer): void {
    super.release(geometry)
    if (!this.blocks.has(geometry) && dependents.has(geometry)) super.release(sourceOf(geometry))
  }

  /** How many more bytes acquiring it would take. */
  bytesFor(geometry: ArrayBuffer): number {
    if (this.blocks.has(geometry)) return 0
    return geometry.byteLength + (dependents.has(geometry) ? this.bytesFor(sourceOf(geometry)) : 0)
  }

  catchUp(editable: ArrayBuffer): EditedBox[] {
    return editables.get(editable)!.catchUp(this.kernel.heap, this.addresses.get(editable)!)
  }

  /** Of those geometries that are edited in place. Returns the ones that were behind. */
  showEdits(geometries: readonly ArrayBuffer[]): Set<ArrayBuffer> {
    const sources = [...new Set(geometries.map(sourceOf))]
    const behind = sources.filter((source) =>
      editables.get(source)?.showEdits(this.kernel.heap, this.addresses.get(source)!),
    )
    const shown = new Set(geometries.filter((geometry) => behind.includes(sourceOf(geometry))))
    for (const geometry of shown) this.relink(geometry)
    return shown
  }

  relink(geometry: ArrayBuffer): void {
    const { addresses } = this
    dependents.get(geometry)?.link(this.kernel.heap, addresses.get(geometry)!, addresses.get(sourceOf(geometry))!)
  }

  isConvex(address: Address): boolean {
    const flags = this.kernel.heap.i32[(address + GeometryField.flags) >> 2]
    return (flags & (GeometryFlag.Unbounded | GeometryFlag.Parts)) === 0
  }
}

export const COMBINE_CODES = {
  average: Combine.Average,
  min: Combine.Min,
  multiply: Combine.Multiply,
  max: Combine.Max,
}

type CombineName = keyof typeof COMBINE_CODES | null

/** What only the materials of `/matter` have, and never change. */
export const STATIC_SLIP: unique symbol = Symbol('static slip')

interface MaterialFields {
  readonly [STATIC_SLIP]?: number
  readonly friction: number
  readonly restitution: number
  readonly rollingResistance: number
  readonly frictionCombine: CombineName
  readonly restitutionCombine: CombineName
}

/** A material's address serves as its id. */
export class MaterialBlocks<Material extends MaterialFields> extends SharedBlocks<Material> {
  constructor(
    kernel: Kernel,
    private readonly onWrite: (material: Material) => void,
  ) {
    super(kernel)
  }

  /** Writes every material afresh, and returns the ids of those that had changed. */
  refresh(): Address[] {
    const changed = []
    for (const [material, address] of this.addresses) if (this.write(material, address)) changed.push(address)
    return changed
  }

  protected sizeOf(): number {
    return MaterialField.SIZE
  }

  protected write(material: Material, address: Address): boolean {
    this.onWrite(material)
    this.kernel.heap.i32[(address + MaterialField.id) >> 2] = address
    const friction = this.put(address + MaterialField.friction, material.friction)
    const restitution = this.put(address + MaterialField.restitution, material.restitution)
    const rolling = this.put(address + MaterialField.rollingResistance, material.rollingResistance)
    this.put(address + MaterialField.staticSlip, material[STATIC_SLIP] ?? 0)
    const frictionCombine = this.putCombine(address + MaterialField.frictionCombine, material.frictionCombine)
    const restitutionCombine = this.putCombine(address + MaterialField.restitutionCombine, material.restitutionCombine)
    return friction || restitution || rolling || frictionCombine || restitutionCombine
  }

  private putCombine(address: Address, name: CombineName): boolean {
    const { i32 } = this.kernel.heap
    const code: number = name ? COMBINE_CODES[name] : Combine.None
    const changed = i32[address >> 2] !== code
    i32[address >> 2] = code
    return changed
  }

  private put(address: Address, value: number): boolean {
    const { f32 } = this.kernel.heap
    const changed = f32[address >> 2] !== Math.fround(value)
    f32[address >> 2] = value
    return changed
  }
}
