// Seeded choices, and the values that a careless or hostile program might pass.

/** The ends of what the API accepts, values just beyond them, and values that 32-bit floats cannot hold. */
const EXTREMES = [
  ...[0, -0, 5e-324, 1e-45, 1e-39, 1e-24, 1e-12, 1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9, 1e12, 1e18, 1e30],
  ...[1.0000001e9, 3.5e38, Number.MAX_VALUE, 2 ** 31, NaN, Infinity],
]
const JUNK = [undefined, null, 'text', '1', true, false, 1n, Symbol('junk')]

export class Dice {
  /** `wildness` is the share of numbers that are extreme. At 0 every value is one that a real game might use. */
  constructor(seed, wildness) {
    this.state = seed
    this.wildness = wildness
  }

  /** From 0 up to 1. */
  next() {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0)
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32
  }

  chance(share) {
    return this.next() < share
  }

  below(count) {
    return Math.floor(this.next() * count)
  }

  pick(list) {
    return list[this.below(list.length)]
  }

  list(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, i) => make(i))
  }

  /** Usually between two bounds, and then often round, since ties are where geometry goes wrong. */
  number(low, high) {
    if (this.chance(this.wildness))
      return this.orJunk(this.pick(EXTREMES) * (this.chance(low < 0 ? 0.5 : 0.1) ? -1 : 1))
    const value = low + this.next() * (high - low)
    return this.chance(0.4) ? Math.min(high, Math.max(low, Math.round(2 * value) / 2)) : value
  }

  flag() {
    return this.orJunk(this.chance(0.5))
  }

  orJunk(value) {
    return this.chance(this.wildness / 4) ? this.pick([...JUNK, {}, [], () => {}]) : value
  }

  /** An object with some of the fields, each made by its function. */
  some(makers, share = 0.3) {
    const chosen = Object.entries(makers).filter(() => this.chance(share))
    return Object.fromEntries(chosen.map(([field, make]) => [field, make()]))
  }

  /** Writes one of the fields. */
  edit(target, makers) {
    const field = this.pick(Object.keys(makers))
    const value = makers[field]()
    if (target && field in target) target[field] = value
  }
}
