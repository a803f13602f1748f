// Writes a kernel as text that, gzipped, is three fifths the size of the gzipped .wasm file. `forms.js` turns the module
// into numbers, the unpacker's own model says how likely each digit of those is, and this file codes them by that.
import { readFileSync } from 'node:fs'
import { numbersOf } from './forms.js'

/**
 * Gzip takes each character back to its six bits. None means anything in a string or a script tag. All letters are
 * equally common, so a minifier, which names variables after the commonest letters of a bundle, is not misled.
 */
const ALPHABET = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'

// As in kernel/unpack/numbers.ts.
const BASE = 15
const FIRST_OF_TWO = 9
const FIRST_OF_MORE = 12
const RANGE = 2 ** 15
const WORD = 2 ** 24

function digitsOf(number) {
  if (number < FIRST_OF_TWO) return [number]
  const rest = number - FIRST_OF_TWO
  const first = FIRST_OF_TWO + Math.floor(rest / BASE)
  if (first < FIRST_OF_MORE) return [first, rest % BASE]
  const digits = [...number.toString(BASE)].map((digit) => parseInt(digit, BASE))
  return [FIRST_OF_MORE + digits.length - 2, ...digits]
}

/** Runs the unpacker on the digits, and returns the start and end of the range that it gives each. */
function rangesOf(digits, bytes) {
  const source = readFileSync(new URL('../../src/bridge/generated/unpacker.ts', import.meta.url), 'utf8')
  const module = new WebAssembly.Module(Buffer.from(source.match(/'(.*)'/)[1], 'hex'))
  const { memory, reserve, unpack } = new WebAssembly.Instance(module).exports
  const input = reserve(4 * digits.length, bytes.length)
  new Int32Array(memory.buffer, input).set(digits)
  const output = unpack(4 * digits.length, bytes.length, true)
  if (!Buffer.from(memory.buffer, output, bytes.length).equals(bytes))
    throw new Error('The kernel does not unpack to itself.')
  return new Uint16Array(memory.buffer, input, 2 * digits.length)
}

const spell = (word) => [18, 12, 6, 0].map((shift) => ALPHABET[(word >> shift) & 63]).join('')

/** rANS, which codes from the last digit to the first, so that they are read from the first to the last. */
function encode(ranges) {
  const words = []
  let state = WORD
  const shed = () => {
    words.push(spell(state % WORD))
    state = Math.floor(state / WORD)
  }
  for (let at = ranges.length - 2; at >= 0; at -= 2) {
    const start = ranges[at]
    const width = ranges[at + 1] - start
    if (state >= (WORD / RANGE) * WORD * width) shed()
    state = Math.floor(state / width) * RANGE + start + (state % width)
  }
  while (state > 0) shed()
  return words.reverse().join('')
}

export function packKernel(bytes) {
  return { byteLength: bytes.length, code: encode(rangesOf(numbersOf(bytes).flatMap(digitsOf), bytes)) }
}
