// Lays out the records that the kernel declares with `crewState`, `worldState`, `sharedScratch` and `threadScratch`,
// and replaces each declaration with its address. kernel/base/context.ts says what the regions are for.
/* global i64_low, i64_new */
import { ElementKind, Node, NodeKind, Token } from 'assemblyscript'

/** In the order of their addresses. The names are the prefixes of the bounds in context.ts. */
const REGIONS = { worldState: 'WORLD', sharedScratch: 'SHARED', threadScratch: 'CONTEXT' }
const CACHE_LINE = 64
/** The imported global that says where an instance's context is, in a build for threads. */
const CONTEXT_OFFSET = 'kernel/base/host/contextOffset'

const OPERATORS = { [Token.Plus]: (a, b) => a + b, [Token.Asterisk]: (a, b) => a * b }

const alignUp = (address, alignment) => Math.ceil(address / alignment) * alignment

/** Throws if a source has data that is in no region. Tables of constants, `memory.data<T>([…])`, are fine. */
export function refuseLooseData(file, text) {
  const line = text.split('\n').findIndex((code) => /memory\.data\(|^(export )?(let|var) /.test(code))
  if (line < 0) return
  throw new Error(
    `${file}:${line + 1}: writable data must be declared with worldState, sharedScratch or threadScratch. ` +
      'See kernel/base/context.ts.',
  )
}

function sizeOfClass(program, file, type) {
  const prototype = file.lookup(type.name.identifier.text, true)
  if (prototype?.kind !== ElementKind.ClassPrototype) throw new Error(`${type.range} needs a size in bytes.`)
  return program.resolver.resolveClass(prototype, null).nextMemoryOffset
}

/** A size: sums and products of integers, constants and `offsetof<Record>()`. */
function evaluate(program, file, node) {
  const valueOf = (operand) => evaluate(program, file, operand)
  if (node.kind === NodeKind.Literal) return i64_low(node.value)
  if (node.kind === NodeKind.Parenthesized) return valueOf(node.expression)
  if (node.kind === NodeKind.Binary && node.operator in OPERATORS) {
    return OPERATORS[node.operator](valueOf(node.left), valueOf(node.right))
  }
  if (node.kind === NodeKind.Call && node.expression.text === 'offsetof' && node.args.length === 0) {
    return sizeOfClass(program, file, node.typeArguments[0])
  }
  const constant = node.kind === NodeKind.Identifier && file.lookup(node.text)
  if (constant?.kind === ElementKind.Global) return evaluate(program, constant.file, constant.initializerNode)
  throw new Error(`${node.range.source.normalizedPath}: cannot work out the size ${node.range}.`)
}

/** The constants whose value is a call of one function, in an order that does not depend on the imports. */
function constantsMadeBy(program, callee) {
  return [...new Set(program.elementsByName.values())]
    .filter(({ kind }) => kind === ElementKind.Global)
    .filter(({ initializerNode: node }) => node?.kind === NodeKind.Call && node.expression.text === callee)
    .sort((a, b) => (a.internalName < b.internalName ? -1 : 1))
}

/** Gives a region's records addresses from `start` on. Returns the region's bounds. */
function layOut(program, constants, start, addresses) {
  const typeOf = (constant) => constant.initializerNode.typeArguments[0]
  const sectionOf = (constant) => ({ Arena: 'START', List: 'LISTS' })[typeOf(constant).name.identifier.text] ?? 'PLAIN'
  const bounds = {}
  let next = start
  for (const section of ['START', 'LISTS', 'PLAIN']) {
    bounds[section] = next
    for (const constant of constants.filter((each) => sectionOf(each) === section)) {
      const [size] = constant.initializerNode.args
      const bytes = size
        ? evaluate(program, constant.file, size)
        : sizeOfClass(program, constant.file, typeOf(constant))
      if (section === 'PLAIN') next = alignUp(next, bytes % CACHE_LINE === 0 ? CACHE_LINE : bytes >= 16 ? 16 : 8)
      addresses.set(constant, next)
      next += bytes
    }
  }
  return { ...bounds, END: alignUp(next, CACHE_LINE) }
}

/**
 * Puts the crew where the compiler's own data would have started, and moves that up. The other regions go from `worldStart` on.
 * Returns their bounds.
 */
export function placeRegions(program, { hasThreads, worldStart }) {
  const addresses = new Map()
  const bounds = { HEAP_START: worldStart }
  const inContext = new Set(constantsMadeBy(program, 'threadScratch'))
  const { options } = program
  options.memoryBase = layOut(program, constantsMadeBy(program, 'crewState'), options.memoryBase, addresses).END
  for (const [callee, prefix] of Object.entries(REGIONS)) {
    const region = layOut(program, constantsMadeBy(program, callee), bounds.HEAP_START, addresses)
    for (const [name, address] of Object.entries(region)) bounds[`${prefix}_${name}`] = address
    bounds.HEAP_START = region.END
  }
  for (const bound of constantsMadeBy(program, 'regionBound')) {
    addresses.set(bound, bounds[bound.name])
    if (bound.name.startsWith('CONTEXT')) inContext.add(bound)
  }

  for (const flag of constantsMadeBy(program, 'buildFlag')) {
    const { range } = flag.initializerNode
    flag.declaration.initializer = hasThreads ? Node.createTrueExpression(range) : Node.createFalseExpression(range)
  }

  if (hasThreads) program.elementsByName.set('contextOffset', program.elementsByName.get(CONTEXT_OFFSET))
  for (const [constant, address] of addresses) {
    const call = constant.initializerNode
    const integer = (value) => Node.createIntegerLiteralExpression(i64_new(value), call.range)
    const identifier = (text) => Node.createIdentifierExpression(text, call.range)
    const moves = hasThreads && inContext.has(constant)
    call.expression = identifier('changetype')
    call.typeArguments ??= [
      Node.createNamedType(Node.createSimpleTypeName('usize', call.range), null, false, call.range),
    ]
    call.args = [
      moves
        ? Node.createBinaryExpression(Token.Plus, identifier('contextOffset'), integer(address), call.range)
        : integer(address),
    ]
  }
  return bounds
}
