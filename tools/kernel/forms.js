// Describes a module as the list of numbers that kernel/unpack.ts reads.
//
// An instruction is a form, such as "v128.load at some multiple of 16", and at most one operand. The list has the count
// of forms, the length and bytes of each, and then each instruction: the place of its form, and its operand. Whatever
// is not an instruction has a form too, with bytes for its operand, and so has a repeat of earlier instructions.
import { readModule } from './instructions.js'
import { findRepeats } from './repeats.js'

/** As in kernel/unpack.ts. */
const Operand = {
  None: 0,
  Repeat: 1,
  Bytes: 2,
  FunctionEnd: 3,
  Listed: 4,
  Get: 5,
  Set: 6,
  Offset: 7,
  Index: 8,
  Constant: 9,
  Address: 10,
}
const LocalChoice = { Next: 0, Other: 1, Recent: 2 }
const MAX_LOCALS = 1024
const MAX_FORMS = 1024

/** The largest that kernel/unpack/numbers.ts reads. */
const MAX_NUMBER = 15 ** 4 - 1
/** The kernel has no data below this, so a smaller constant is no address. */
const MIN_ADDRESS = 1024
/** A form gives the lengths of its parts in a byte each. */
const MAX_PART = 255

const LOCAL_GET = 0x20
const I32_CONST = 0x41
const isLocal = ([opcode]) => opcode >= LOCAL_GET && opcode <= 0x22
const isBlock = ([opcode]) => opcode <= 0x04

function leb128(number, isSigned) {
  return number < (isSigned ? 64 : 128) ? [number] : [(number & 127) | 128, ...leb128(number >> 7, isSigned)]
}

/** Whether the unpacker would write these very bytes for the number. */
const isPlain = (bytes, number, isSigned) => number <= MAX_NUMBER && String(leb128(number, isSigned)) === String(bytes)

const step = (form, ...numbers) => ({
  form: { operand: Operand.None, pops: 0, pushes: 0, detail: 0, head: [], tail: [], ...form },
  numbers,
})

/** A step whose number is divided by 2 to `shift`, if that leaves it whole. */
function scaledStep(form, number, shift) {
  const detail = number % 2 ** shift === 0 ? shift : 0
  return step({ ...form, detail }, number >> detail)
}

function bytesSteps(bytes, startsFunction = false) {
  const part = bytes.slice(0, MAX_NUMBER)
  if (part.length === 0) return []
  const first = step({ operand: Operand.Bytes, detail: Number(startsFunction) }, part.length, ...part)
  return [first, ...bytesSteps(bytes.slice(part.length))]
}

/** Names a variable as kernel/unpack/locals.ts does. `used` has the indices of its type, the latest first. */
function localNumbers(used, index) {
  const place = used.indices.indexOf(index)
  used.indices = [index, ...used.indices.filter((other) => other !== index)]
  if (place >= 0) return [LocalChoice.Recent + place]
  const isNext = index === used.nextIndex
  used.nextIndex = index + 1
  return isNext ? [LocalChoice.Next] : [LocalChoice.Other, index]
}

/** A load from a fixed address is two instructions, which make one step. Returns undefined for any other two. */
function fixedLoadStep(constant, load) {
  if (constant.opcode[0] !== I32_CONST || load?.layout !== 'm' || load.pops !== 1 || load.values[1] !== 0) return
  if (!isPlain(constant.operands[0], constant.values[0], true)) return
  const tail = [...load.opcode, ...load.operands.flat()]
  return scaledStep({ operand: Operand.Address, pushes: 1, head: [I32_CONST], tail }, constant.values[0], 2)
}

function instructionStep({ opcode, layout, operands, values, pops, pushes }, localTypes, usedLocals) {
  const form = { pops, pushes, head: opcode }
  const [number] = values
  const bytes = operands.flat()
  if (isLocal(opcode) && isPlain(bytes, number, false) && number < MAX_LOCALS) {
    const type = (localTypes[number] ?? 0) & 7
    const used = (usedLocals[type] ??= { indices: [], nextIndex: 0 })
    const operand = opcode[0] === LOCAL_GET ? Operand.Get : Operand.Set
    return step({ ...form, operand, detail: type }, ...localNumbers(used, number))
  }
  if (layout.startsWith('m') && isPlain(operands[1], values[1], false)) {
    const [alignment, , lane = []] = operands
    const head = [...opcode, ...alignment]
    return scaledStep({ ...form, operand: Operand.Offset, head, tail: lane }, values[1], Math.min(values[0], 4))
  }
  if (opcode[0] === I32_CONST && isPlain(bytes, number, true)) {
    if (number < MIN_ADDRESS) return step({ ...form, operand: Operand.Constant }, number)
    return scaledStep({ ...form, operand: Operand.Address }, number, 2)
  }
  if (layout === 'n' && opcode[0] !== I32_CONST && isPlain(bytes, number, false))
    return step({ ...form, operand: Operand.Index }, number)
  if (bytes.length === 0 || isBlock(opcode)) return step({ ...form, head: [...opcode, ...bytes] })
  return { ...step({ ...form, operand: Operand.Listed, detail: bytes.length }), listed: bytes }
}

function functionSteps({ header, localTypes, instructions }) {
  const steps = bytesSteps(header, true)
  const usedLocals = []
  for (let at = 0; at < instructions.length; at++) {
    const { opcode, operands } = instructions[at]
    const bytes = [...opcode, ...operands.flat()]
    const fixedLoad = fixedLoadStep(instructions[at], instructions[at + 1])
    if (bytes.length > MAX_PART) steps.push(...bytesSteps(bytes))
    else steps.push(fixedLoad ?? instructionStep(instructions[at], localTypes, usedLocals))
    if (fixedLoad) at++
  }
  return [...steps, step({ operand: Operand.FunctionEnd })]
}

/** Groups items by a key, the largest group first. */
function rank(items, keyOf) {
  const groups = new Map()
  for (const item of items) {
    const key = keyOf(item)
    if (groups.has(key)) groups.get(key).push(item)
    else groups.set(key, [item])
  }
  return [...groups.values()].sort((a, b) => b.length - a.length)
}

const formKey = ({ form }) => JSON.stringify(form)

/** Gives each step with a listed operand the `list` of its form, commonest first, and its place there for a number. */
function listOperands(steps) {
  for (const sameForm of rank(
    steps.filter(({ listed }) => listed),
    formKey,
  )) {
    const choices = rank(sameForm, ({ listed }) => String(listed))
    const list = choices.flatMap(([{ listed }]) => listed)
    for (const [place, alike] of choices.entries())
      for (const each of alike) Object.assign(each, { list, numbers: [place] })
  }
}

function bytesOfForm({ form: { operand, pops, pushes, detail, head, tail }, list = [] }) {
  return [operand, pops, pushes, detail, head.length, tail.length, ...head, ...tail, ...list]
}

/** A repeat stands for its steps' forms and operands. Their other numbers, such as raw bytes, follow it. */
function withRepeats(steps) {
  const operandCount = ({ form }) => Number(form.operand >= Operand.Listed)
  const keys = steps.map((each) => JSON.stringify([each.form, each.numbers.slice(0, operandCount(each))]))
  return findRepeats(keys, MAX_NUMBER).map(({ start, length, distance }) => {
    if (!distance) return steps[start]
    const others = steps.slice(start, start + length).flatMap((each) => each.numbers.slice(operandCount(each)))
    return step({ operand: Operand.Repeat }, length, distance, ...others)
  })
}

export function numbersOf(bytes) {
  const { before, functions, after } = readModule(bytes)
  const allSteps = [...bytesSteps(before), ...functions.flatMap(functionSteps), ...bytesSteps(after)]
  listOperands(allSteps)
  const steps = withRepeats(allSteps)
  const groups = rank(steps, formKey)
  if (groups.length > MAX_FORMS)
    throw new Error(`The kernel has ${groups.length} forms of instruction, and the unpacker room for ${MAX_FORMS}.`)
  for (const [id, alike] of groups.entries()) for (const { numbers } of alike) numbers.unshift(id)
  const forms = groups.map(([first]) => bytesOfForm(first))
  return [forms.length, ...forms.flatMap((form) => [form.length, ...form]), ...steps.flatMap(({ numbers }) => numbers)]
}
