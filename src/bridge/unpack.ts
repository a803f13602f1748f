import { UNPACKER } from './generated/unpacker'

/** A kernel as tools/kernel/pack.js writes it. The last three strings each spell a list of numbers. */
export interface PackedKernel {
  readonly byteLength: number
  /** The digits, from 0 up. */
  readonly alphabet: string
  /** A digit below this is a whole number. Any other is the first of two. */
  readonly singles: number
  /** For each symbol from 3 up, the length and the bytes of what it stands for. */
  readonly phrases: string
  /** The module, as symbols. 0, 1 and 2 are local.get, local.set and local.tee, with the next of `locals`. */
  readonly code: string
  readonly locals: string
}

/** The exports of `kernel/unpack.ts`. */
interface Unpacker {
  readonly memory: WebAssembly.Memory
  textStart(): number
  unpack(alphabet: number, phrases: number, code: number, locals: number, singles: number): number
}

const PAGE = 1 << 16

export function unpackKernel(kernel: PackedKernel): Uint8Array<ArrayBuffer> {
  const { byteLength, alphabet, singles, phrases, code, locals } = kernel
  const text = alphabet + phrases + code + locals
  const module = new WebAssembly.Module(new Uint8Array(UNPACKER))
  const unpacker = new WebAssembly.Instance(module).exports as unknown as Unpacker
  unpacker.memory.grow(Math.ceil((3 * text.length + byteLength) / PAGE) + 1)
  const memory = new Uint8Array(unpacker.memory.buffer, unpacker.textStart())
  // jsdom has no TextEncoder.
  if (typeof TextEncoder === 'function') new TextEncoder().encodeInto(text, memory)
  else for (let i = 0; i < text.length; i++) memory[i] = text.charCodeAt(i)
  const start = unpacker.unpack(alphabet.length, phrases.length, code.length, locals.length, singles)
  return new Uint8Array(memory.buffer, start, byteLength)
}
