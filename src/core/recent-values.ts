/**
 * A cache of up to `limit` values, each found by a list of numbers. It is emptied when it is full. Programs make the
 * same shape for many bodies, and this lets them share the work and the memory. A key must not be edited afterwards.
 */
export function recentValues<T>(limit: number): (key: readonly number[], make: () => T) => T {
  const recent = new Map<number, { key: readonly number[]; value: T }>()
  return (key, make) => {
    let hash = key.length
    for (let i = 0; i < key.length; i++) hash = 0.618034 * hash + key[i]
    const known = recent.get(hash)
    if (known?.key.length === key.length && known.key.every((number, i) => Object.is(number, key[i]))) {
      return known.value
    }
    const value = make()
    if (recent.size === limit) recent.clear()
    recent.set(hash, { key, value })
    return value
  }
}
