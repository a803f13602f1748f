// Finds the stretches of a list that have occurred before. Copying one is several times as quick as decoding it.

/** A shorter stretch takes fewer bits when it is spelled out. */
const MIN_LENGTH = 8

/**
 * Divides the list into `{ start, length, distance }`: a copy of what lies `distance` before, or else a single item
 * with a distance of 0. Neither a length nor a distance passes `limit`.
 */
export function findRepeats(items, limit) {
  const ids = new Map([...new Set(items)].map((item, id) => [item, id]))
  const list = items.map((item) => ids.get(item))
  const openingAt = (start) => list.slice(start, start + MIN_LENGTH).join()
  const starts = new Map()
  for (let start = 0; start < list.length; start++) {
    const opening = openingAt(start)
    if (starts.has(opening)) starts.get(opening).push(start)
    else starts.set(opening, [start])
  }

  function longestAt(start) {
    let best = { start, length: 1, distance: 0 }
    for (const earlier of starts.get(openingAt(start)) ?? []) {
      if (earlier >= start) break
      if (start - earlier > limit) continue
      let length = MIN_LENGTH
      while (length < limit && list[earlier + length] === list[start + length]) length++
      if (length >= best.length) best = { start, length, distance: start - earlier }
    }
    return best
  }

  const parts = []
  for (let start = 0; start < list.length; start += parts.at(-1).length) parts.push(longestAt(start))
  return parts
}
