import { UNPACKER } from './generated/unpacker'

/** A kernel as tools/kernel/pack.js writes it. */
export interface PackedKernel {
  readonly byteLength: number
  readonly code: string
}

/** The exports of `kernel/unpack.ts`. */
interface Unpacker {
  readonly memory: WebAssembly.Memory
  reserve(inputLength: number, byteLength: number): number
  unpack(inputLength: number, byteLength: number, isPacking: boolean): number
}

export function unpackKernel({ byteLength, code }: PackedKernel): Uint8Array<ArrayBuffer> {
  const module = new WebAssembly.Module(Uint8Array.from(UNPACKER.match(/../g)!, (hex) => parseInt(hex, 16)))
  const { memory, reserve, unpack } = new WebAssembly.Instance(module).exports as unknown as Unpacker
  const start = reserve(code.length, byteLength)
  if (start === 0) throw new RangeError('World: out of memory. There is no room to unpack the kernel.')
  const input = new Uint8Array(memory.buffer, start)
  // jsdom has no TextEncoder.
  if (typeof TextEncoder === 'function') new TextEncoder().encodeInto(code, input)
  else for (let i = 0; i < code.length; i++) input[i] = code.charCodeAt(i)
  return new Uint8Array(memory.buffer, unpack(code.length, byteLength, false), byteLength)
}
