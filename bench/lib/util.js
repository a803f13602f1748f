/** Seeded generator (xorshift32). `random(lo, hi)` is uniform, on [0, 1) by default. */
export function createRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1
  const random = (lo = 0, hi = 1) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return lo + ((state >>> 0) / 2 ** 32) * (hi - lo)
  }
  random.pick = (list) => list[Math.floor(random(0, list.length))]
  return random
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))
export const mean = (list) => list.reduce((sum, x) => sum + x, 0) / list.length
export const geometricMean = (list) => Math.exp(mean(list.map(Math.log)))
export const max = (list) => list.reduce((most, x) => Math.max(most, x), -Infinity)

export function quantile(list, q) {
  const sorted = Float64Array.from(list).sort()
  const at = (sorted.length - 1) * q
  const below = sorted[Math.floor(at)]
  return below + (sorted[Math.ceil(at)] - below) * (at % 1)
}
export const median = (list) => quantile(list, 0.5)

/** Caches by identity, so that bodies given one shape share one native shape. */
export function cached(make) {
  const seen = new Map()
  return (key) => seen.get(key) ?? seen.set(key, make(key)).get(key)
}

/** Three significant digits. */
export const figure = (x) => (Number.isFinite(x) ? String(x >= 100 ? Math.round(x) : Number(x.toPrecision(3))) : '-')

/** Pads rows of cells into columns; the columns listed in `left` are left-aligned. */
export function table(rows, left = [0]) {
  const widths = rows[0].map((_, c) => max(rows.map((row) => String(row[c] ?? '').length)))
  const pad = (cell, c) => String(cell)[left.includes(c) ? 'padEnd' : 'padStart'](widths[c])
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n')
}

/** Prints objects as a table under their keys, and returns them. */
export function printRows(rows) {
  const cells = (row) => Object.values(row).map((value) => (typeof value === 'number' ? figure(value) : value))
  if (rows.length) console.log(`${table([Object.keys(rows[0]), ...rows.map(cells)], [0, 1])}\n`)
  return rows
}
