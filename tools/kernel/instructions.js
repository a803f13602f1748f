// Cuts a WebAssembly module into instructions, knowing only how long each one is.

const CODE_SECTION = 10
const HEADER_BYTES = 8
const NUMERIC_PREFIX = 0xfc
const VECTOR_PREFIX = 0xfd

/**
 * What follows an opcode, as [first opcode, last opcode, operands]. An operand is `n` for a number of variable length,
 * or `b` for a byte. Opcodes that are not listed have none.
 */
const OPERANDS = {
  plain: [
    [0x02, 0x04, 'b'], // block, loop, if
    [0x0c, 0x0d, 'n'], // br, br_if
    [0x10, 0x10, 'n'], // call
    [0x1c, 0x1c, 'bb'], // select with a type
    [0x20, 0x24, 'n'], // locals and globals
    [0x28, 0x3e, 'bn'], // loads and stores
    [0x3f, 0x42, 'n'], // memory.size, memory.grow, integer constants
    [0x43, 0x43, 'bbbb'], // f32.const
    [0x44, 0x44, 'bbbbbbbb'], // f64.const
  ],
  [NUMERIC_PREFIX]: [
    [10, 10, 'bb'], // memory.copy
    [11, 11, 'b'], // memory.fill
  ],
  [VECTOR_PREFIX]: [
    [0, 11, 'bn'], // loads and stores
    [12, 13, 'b'.repeat(16)], // v128.const, shuffle
    [21, 34, 'b'], // lanes
    [84, 91, 'bnb'], // loads and stores of a lane
    [92, 93, 'bn'], // loads that zero the other lanes
  ],
}

/**
 * The module in pieces, in order: `{ opcode, operands }`, both arrays of bytes. Whatever is not an instruction is all
 * operands. An instruction that is missing from the table is cut in the wrong place, but no byte is ever lost.
 */
export function instructionsOf(bytes) {
  const pieces = []
  let at = HEADER_BYTES
  let taken = 0

  function readNumber() {
    let value = 0
    for (let weight = 1, more = true; more; weight *= 128) {
      value += weight * (bytes[at] & 127)
      more = bytes[at++] > 127
    }
    return value
  }

  const take = () => [...bytes.subarray(taken, (taken = at))]
  const endOfSized = () => readNumber() + at

  function readInstruction(end) {
    const first = bytes[at++]
    const table = OPERANDS[first] ?? OPERANDS.plain
    const code = table === OPERANDS.plain ? first : readNumber()
    const opcode = take()
    const [, , operands = ''] = table.find(([low, high]) => low <= code && code <= high) ?? []
    for (const operand of operands) {
      if (operand === 'n') readNumber()
      else at++
    }
    at = Math.min(at, end)
    pieces.push({ opcode, operands: take() })
  }

  function readFunction() {
    const end = endOfSized()
    for (let groups = readNumber(); groups > 0; groups--, at++) readNumber()
    pieces.push({ opcode: [], operands: take() })
    while (at < end) readInstruction(end)
  }

  while (at < bytes.length) {
    const section = bytes[at++]
    const end = endOfSized()
    if (section === CODE_SECTION) for (let count = readNumber(); count > 0; count--) readFunction()
    at = end
  }
  return [...pieces, { opcode: [], operands: take() }]
}
