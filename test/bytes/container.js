// The container of a world's bytes, written from docs/bytes.md alone.
const wordsOf = (bytes) => new Uint32Array(new Uint8Array(bytes).buffer)

export function sectionsOf(bytes) {
  const words = wordsOf(bytes)
  let at = 4 * (5 + words[4])
  return Array.from(words.subarray(5, 5 + words[4]), (length) => {
    const section = bytes.slice(at, at + length)
    at += 4 * Math.ceil(length / 4)
    return section
  })
}

function mix(state, word) {
  const product = Math.imul(state ^ word, 0x9e3779b1)
  return (product << 15) | (product >>> 17)
}

/** Gives bytes that have been changed the checksum that they need. */
export function resealed(bytes) {
  const words = wordsOf(bytes)
  const covered = words.subarray(3)
  const inLanes = covered.length - (covered.length % 4)
  const lanes = [1, 2, 3, 4]
  for (let i = 0; i < inLanes; i++) lanes[i % 4] = mix(lanes[i % 4], covered[i])
  words[2] = [...lanes, ...covered.subarray(inLanes)].reduce(mix, 0)
  return new Uint8Array(words.buffer)
}

export function bytesOf(sections, dimension) {
  const padded = sections.flatMap((section) => [section, new Uint8Array(-section.length & 3)])
  const length = padded.reduce((sum, part) => sum + part.length, 4 * (5 + sections.length))
  const header = Uint32Array.of(
    0x574c4301,
    dimension,
    0,
    length,
    sections.length,
    ...sections.map((each) => each.length),
  )
  return resealed(Buffer.concat([new Uint8Array(header.buffer), ...padded]))
}
