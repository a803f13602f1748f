// Cuts a WebAssembly module into functions, and those into instructions.

const HEADER_BYTES = 8
const Section = { Types: 1, Imports: 2, Functions: 3, Code: 10 }
const Import = { Function: 0, Table: 1, Global: 3 }
const CALL = 0x10
const BRANCH_TABLE = 0x0e

/**
 * For each prefix, rows of [first opcode, last opcode, operands, values popped, values pushed], of which the first that
 * fits counts. An operand is `b` for a byte, `n` for a number of variable length, or `m` for an alignment and an offset.
 */
const OPCODES = {
  plain: [
    [0x02, 0x03, 'b', 0, 0], // block, loop
    [0x04, 0x04, 'b', 1, 0], // if
    [0x05, 0x05, '', 1, 0], // else
    [0x0c, 0x0c, 'n', 0, 0], // br
    [0x0d, 0x0e, 'n', 1, 0], // br_if, br_table
    [0x0f, 0x0f, '', 1, 0], // return
    [0x10, 0x10, 'n', 0, 0], // call
    [0x11, 0x11, 'nn', 1, 0], // call_indirect
    [0x00, 0x19, '', 0, 0],
    [0x1a, 0x1a, '', 1, 0], // drop
    [0x1b, 0x1b, '', 3, 1], // select
    [0x1c, 0x1c, 'bb', 3, 1], // select with a type
    [0x21, 0x21, 'n', 1, 0], // local.set
    [0x22, 0x22, 'n', 1, 1], // local.tee
    [0x20, 0x23, 'n', 0, 1], // local.get, global.get
    [0x24, 0x24, 'n', 1, 0], // global.set
    [0x28, 0x35, 'm', 1, 1], // loads
    [0x36, 0x3e, 'm', 2, 0], // stores
    [0x40, 0x40, 'n', 1, 1], // memory.grow
    [0x3f, 0x42, 'n', 0, 1], // memory.size, integer constants
    [0x43, 0x43, 'bbbb', 0, 1], // f32.const
    [0x44, 0x44, 'bbbbbbbb', 0, 1], // f64.const
    [0x45, 0x45, '', 1, 1], // i32.eqz
    [0x67, 0x69, '', 1, 1], // counts of bits
    [0x8b, 0x91, '', 1, 1], // f32.abs to f32.sqrt
    [0x99, 0x9f, '', 1, 1], // f64.abs to f64.sqrt
    [0xa7, 0xc4, '', 1, 1], // conversions
  ],
  0xfc: [
    [0, 7, '', 1, 1], // conversions
    [8, 8, 'nb', 3, 0], // memory.init
    [9, 9, 'n', 0, 0], // data.drop
    [10, 10, 'bb', 3, 0], // memory.copy
    [11, 11, 'b', 3, 0], // memory.fill
  ],
  0xfd: [
    [0, 10, 'm', 1, 1], // loads
    [11, 11, 'm', 2, 0], // v128.store
    [12, 12, 'b'.repeat(16), 0, 1], // v128.const
    [13, 13, 'b'.repeat(16), 2, 1], // shuffle
    [15, 20, '', 1, 1], // splats
    ...[23, 26, 28, 30, 32, 34].map((code) => [code, code, 'b', 2, 1]), // replace_lane
    [21, 33, 'b', 1, 1], // extract_lane
    [82, 82, '', 3, 1], // bitselect
    [84, 87, 'mb', 2, 1], // loads of a lane
    [88, 91, 'mb', 2, 0], // stores of a lane
    [92, 93, 'm', 1, 1], // loads that zero the other lanes
    ...[77, 83, 94, 95, 106, 163, 164, 224, 225, 227].map((code) => [code, code, '', 1, 1]), // not, abs, sqrt and so on
  ],
  0xfe: [
    [0x00, 0x00, 'm', 2, 1], // memory.atomic.notify
    [0x01, 0x02, 'm', 3, 1], // memory.atomic.wait
    [0x03, 0x03, 'b', 0, 0], // atomic.fence
    [0x10, 0x16, 'm', 1, 1], // atomic loads
    [0x17, 0x1d, 'm', 2, 0], // atomic stores
    [0x1e, 0x47, 'm', 2, 1], // atomic.rmw
    [0x48, 0x4e, 'm', 3, 1], // atomic.rmw.cmpxchg
  ],
}
/** Whatever is not listed is taken for arithmetic on two values. */
const UNLISTED = [0, 0, '', 2, 1]

class Reader {
  at = HEADER_BYTES

  constructor(bytes) {
    this.bytes = bytes
  }

  byte() {
    return this.bytes[this.at++]
  }

  number() {
    let value = 0
    for (let weight = 1, more = true; more; weight *= 128) {
      value += weight * (this.bytes[this.at] & 127)
      more = this.byte() > 127
    }
    return value
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem)
  }

  /** The bytes that `read` passes over, as far as `end`. */
  span(read, end = this.bytes.length) {
    const start = this.at
    read()
    this.at = Math.min(this.at, end)
    return [...this.bytes.subarray(start, this.at)]
  }
}

function readType(reader) {
  reader.byte()
  return { parameters: reader.list(() => reader.byte()), results: reader.list(() => reader.byte()) }
}

/** Returns the types of the functions among the imports. */
function readImports(reader, types) {
  const readImport = () => {
    for (let name = 0; name < 2; name++) reader.list(() => reader.byte())
    const kind = reader.byte()
    if (kind === Import.Function) return [types[reader.number()]]
    if (kind === Import.Global || kind === Import.Table) reader.byte()
    const flags = reader.byte()
    if (kind !== Import.Global) for (let limits = 1 + (flags & 1); limits > 0; limits--) reader.number()
    return []
  }
  return reader.list(readImport).flat()
}

function readInstruction(reader, end, signatures) {
  const table = OPCODES[reader.bytes[reader.at]] ?? OPCODES.plain
  let code
  const opcode = reader.span(() => {
    code = reader.byte()
    if (table !== OPCODES.plain) code = reader.number()
  }, end)
  const [, , layout, pops, pushes] = table.find(([low, high]) => low <= code && code <= high) ?? UNLISTED
  const values = []
  const operands = [...layout.replace('m', 'bn')].map((operand) =>
    reader.span(() => values.push(operand === 'n' ? reader.number() : reader.byte()), end),
  )
  if (opcode[0] === BRANCH_TABLE) {
    for (let left = values[0]; left >= 0 && reader.at < end; left--)
      operands.push(reader.span(() => reader.number(), end))
  }
  const called = opcode[0] === CALL ? signatures[values[0]] : undefined
  return {
    opcode,
    layout,
    operands,
    values,
    pops: called?.parameters.length ?? pops,
    pushes: called?.results.length ?? pushes,
  }
}

function readFunction(reader, signature, signatures) {
  const end = reader.number() + reader.at
  const localTypes = [...(signature?.parameters ?? [])]
  const header = reader.span(() => reader.list(() => localTypes.push(...Array(reader.number()).fill(reader.byte()))))
  const instructions = []
  while (reader.at < end) instructions.push(readInstruction(reader, end, signatures))
  return { header, localTypes, instructions }
}

/**
 * Returns the functions, and the bytes before and after them. A function's `header` declares its variables, and its
 * size is left out. An instruction has the bytes of its `opcode`, and those and the `values` of each of its `operands`.
 * One that is missing from the table is cut in the wrong place, but no byte is ever lost.
 */
export function readModule(bytes) {
  const reader = new Reader(bytes)
  let [types, imported, defined] = [[], [], []]
  while (reader.at < bytes.length) {
    const section = reader.byte()
    const end = reader.number() + reader.at
    if (section === Section.Types) types = reader.list(() => readType(reader))
    if (section === Section.Imports) imported = readImports(reader, types)
    if (section === Section.Functions) defined = reader.list(() => types[reader.number()])
    if (section === Section.Code) {
      const length = reader.number()
      const before = [...bytes.subarray(0, reader.at)]
      const signatures = [...imported, ...defined]
      const functions = Array.from({ length }, (_, index) => readFunction(reader, defined[index], signatures))
      return { before, functions, after: [...bytes.subarray(reader.at)] }
    }
    reader.at = end
  }
  return { before: [...bytes], functions: [], after: [] }
}
