// Bytes that leave the engine and come back. They are a list of sections under a header that shows what they are, what
// they were made for, and whether they are whole. docs/bytes.md describes it, and it cannot change.
import type { PackedKernel } from './unpack'

const enum Header {
  Magic,
  /** What the reader must have too: a kernel, or a dimension. */
  Stamp,
  Checksum,
  /** The checksum covers this word and all after it. */
  ByteLength,
  SectionCount,
  /** The byte length of each section. The sections follow, each padded to whole words. */
  Sections,
}

const MAX_SECTIONS = 1 << 16

const wordsIn = (bytes: number): number => Math.ceil(bytes / 4)

/** For any one word, each value gives another result. So does each value of the state. */
function absorb(state: number, word: number): number {
  const product = Math.imul(state ^ word, 0x9e3779b1)
  return (product << 15) | (product >>> 17)
}

/** Four sums at once, since each must wait for its own last multiplication. */
function checksumOf(words: Int32Array): number {
  let [a, b, c, d] = [1, 2, 3, 4]
  let at = 0
  for (const end = words.length - 3; at < end; at += 4) {
    a = absorb(a, words[at])
    b = absorb(b, words[at + 1])
    c = absorb(c, words[at + 2])
    d = absorb(d, words[at + 3])
  }
  return [a, b, c, d, ...words.subarray(at)].reduce(absorb, 0)
}

const fingerprints = new WeakMap<PackedKernel, number>()

export function fingerprintOf(kernel: PackedKernel): number {
  if (!fingerprints.has(kernel)) {
    const text = new TextEncoder().encode(kernel.code)
    fingerprints.set(kernel, checksumOf(new Int32Array(text.buffer, 0, text.length >> 2)))
  }
  return fingerprints.get(kernel)!
}

export const toSection = (data: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(data))
export const fromSection = (section: ArrayBuffer): unknown => JSON.parse(new TextDecoder().decode(section))

/** `magic` names the kind of content, and changes whenever its sections do. */
export function seal(sections: readonly ArrayBufferView[], magic: number, stamp: number): Uint8Array<ArrayBuffer> {
  let at = Header.Sections + sections.length
  const words = new Int32Array(sections.reduce((sum, { byteLength }) => sum + wordsIn(byteLength), at))
  const bytes = new Uint8Array(words.buffer)
  words.set([magic, stamp, 0, bytes.length, sections.length])
  sections.forEach(({ buffer, byteOffset, byteLength }, index) => {
    words[Header.Sections + index] = byteLength
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), 4 * at)
    at += wordsIn(byteLength)
  })
  words[Header.Checksum] = checksumOf(words.subarray(Header.ByteLength))
  return bytes
}

/** Copies of the sections, or what is wrong with the bytes. */
export function unseal(
  given: Uint8Array,
  magic: number,
  stamp: number,
): ArrayBuffer[] | 'foreign' | 'other version' | 'other stamp' | 'damaged' {
  if (given.length < 4 * Header.Sections) return 'foreign'
  // Shared memory could change after it has been checked.
  const bytes = given.byteOffset % 4 === 0 && given.buffer instanceof ArrayBuffer ? given : new Uint8Array(given)
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
  // The lowest byte is a version.
  if (words[Header.Magic] >> 8 !== magic >> 8) return 'foreign'
  if (words[Header.Magic] !== magic) return 'other version'
  if (words[Header.Stamp] !== stamp) return 'other stamp'
  if (words[Header.ByteLength] !== bytes.length) return 'damaged'
  if (words[Header.Checksum] !== checksumOf(words.subarray(Header.ByteLength))) return 'damaged'
  const count = words[Header.SectionCount] >>> 0
  const lengths = Array.from(
    words.subarray(Header.Sections, Header.Sections + Math.min(count, MAX_SECTIONS)),
    (word) => word >>> 0,
  )
  let at = Header.Sections + count
  if (count > MAX_SECTIONS || 4 * lengths.reduce((end, length) => end + wordsIn(length), at) !== bytes.length)
    return 'damaged'
  return lengths.map((byteLength) => {
    const start = bytes.byteOffset + 4 * at
    at += wordsIn(byteLength)
    return (bytes.buffer as ArrayBuffer).slice(start, start + byteLength)
  })
}
