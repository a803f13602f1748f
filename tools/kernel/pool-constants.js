// V8 builds a vector constant from two 64-bit integers each time that it is used. Loading it is four times cheaper.
import binaryen from 'assemblyscript/binaryen'
import { invertLoops } from './invert-loops.js'
import { orderLocals } from './order-locals.js'

/** The pool lies below the kernel's own data, and above the first kilobyte, which the optimiser takes to be unused. */
const POOL_START = 1024
export const POOL_END = 6144

const CONSTANT = /\(v128\.const i32x4 ((?:0x[0-9a-f]{8} ?){4})\)/g

/**
 * Returns the bytes of a module in which vector constants are loaded from memory. Zero and all ones stay: they are
 * free.
 */
export function assembleWithPooledConstants(moduleText, keepNames) {
  const addresses = new Map()
  const words = []
  const text = invertLoops(orderLocals(moduleText)).replace(CONSTANT, (constant, lanes) => {
    if (/^(0x0{8} ?){4}$|^(0xf{8} ?){4}$/.test(lanes)) return constant
    if (!addresses.has(lanes)) {
      addresses.set(lanes, POOL_START + 4 * words.length)
      words.push(...lanes.split(' ').map(Number))
    }
    return `(v128.load (i32.const ${addresses.get(lanes)}))`
  })
  if (POOL_START + 4 * words.length > POOL_END) throw new Error('The pool of vector constants is full. Raise POOL_END.')
  const bytes = words.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 255))
  const data = bytes.map((byte) => `\\${byte.toString(16).padStart(2, '0')}`).join('')
  const pooled = binaryen.parseText(
    text.replace(/^ \(export /m, (line) => ` (data (i32.const ${POOL_START}) "${data}")\n${line}`),
  )
  const { Atomics, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, SIMD128 } = binaryen.Features
  pooled.setFeatures(Atomics | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt | SIMD128)
  binaryen.setDebugInfo(keepNames)
  return pooled.emitBinary()
}
