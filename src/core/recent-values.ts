const float = new Float64Array(1)
const words = new Int32Array(float.buffer)

function hashOf(key: readonly number[], length: number): number {
  let sum = length
  for (let i = 0; i < length; i++) sum = 0.618034 * sum + key[i]
  float[0] = sum
  return Math.imul(words[0] ^ words[1], 0x9e3779b1)
}

function areEqual(a: readonly number[], b: readonly number[], length: number): boolean {
  if (a.length !== length) return false
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false
  return true
}

/**
 * A cache of values, each found by a list of numbers. It is emptied when it is full. Programs make the same shape for
 * many bodies, and this lets them share the work and the memory.
 */
export class RecentValues<Value> {
  /** A table with open addressing, which is never more than half full. */
  private readonly keys: (readonly number[] | undefined)[]
  private readonly values: (Value | undefined)[]
  private count = 0

  /** `limit` is a power of two. */
  constructor(private readonly limit: number) {
    this.keys = Array(2 * limit).fill(undefined)
    this.values = this.keys.map(() => undefined)
  }

  /** With a `length`, the key is only the start of the list. */
  get(key: readonly number[], length = key.length): Value | undefined {
    return this.values[this.slotOf(key, length)]
  }

  /** Returns the value. The key must be a new one, and must not be edited afterwards. */
  add(key: readonly number[], value: Value): Value {
    if (this.count === this.limit) {
      this.keys.fill(undefined)
      this.values.fill(undefined)
      this.count = 0
    }
    const slot = this.slotOf(key, key.length)
    this.keys[slot] = key
    this.values[slot] = value
    this.count++
    return value
  }

  /** The slot that holds the key, or the free one where it would go. */
  private slotOf(key: readonly number[], length: number): number {
    const { keys } = this
    let slot = hashOf(key, length) >>> Math.clz32(keys.length - 1)
    for (let known; (known = keys[slot]) && !areEqual(known, key, length);) slot = (slot + 1) & (keys.length - 1)
    return slot
  }
}
