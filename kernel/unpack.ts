// A module of its own, which turns the text of an embedded kernel back into its bytes. JavaScript that runs only once
// is interpreted, and would take ten times as long. tools/kernel/forms.js describes the format.
import {
  changeStack,
  depth,
  instructionAgo,
  FORM_BITS,
  FORM_MASK,
  lastForms,
  originOf,
  remember,
  startHistory,
} from './unpack/history'
import { forgetLocals, Local, usedLocalsOf } from './unpack/locals'
import { hash, readNumber, ROWS_END, startReading } from './unpack/numbers'

/** What follows the head of a form. From `Listed` on, it is a number. tools/kernel/forms.js has the same list. */
const enum Operand {
  None,
  Repeat,
  Bytes,
  FunctionEnd,
  /** A place in the form's own list, as for a float or the lanes of a shuffle. */
  Listed,
  Get,
  Set,
  Offset,
  Index,
  /** This and the next are written as signed numbers. */
  Constant,
  Address,
}

/** The numbers that are no operand. */
const enum Other {
  Form = Operand.Address + 1,
  Length,
  Byte,
  LocalIndex,
  RepeatLength,
  RepeatDistance,
}

/** From `Recent` up, the number of a variable is its place among those used. */
const enum LocalChoice {
  /** It is new, and comes after the last new one of its type. */
  Next,
  /** It is new, and its index follows. */
  Other,
  Recent,
}

/** The bytes of its head follow the record, and then those of its tail or of its list. */
@unmanaged
class Form {
  operand!: u8
  pops!: u8
  pushes!: u8
  /** A variable's type, a number's shift, the length of a listed operand, or whether bytes start a function. */
  detail!: u8
  headLength!: u8
  tailLength!: u8
}

const forms = memory.data(4 << FORM_BITS, 4)
/** The last operand of each kind. */
const lastOperands = memory.data(4 * Other.Form, 4)

let output: usize = 0
let functionStart: usize = 0

function formOf(id: u32): Form {
  return load<Form>(forms + 4 * id)
}

/** Quicker than `memory.copy` for a few bytes. What it writes beyond them is written over later. */
function writeBytes(from: usize, length: usize): void {
  v128.store(output, v128.load(from))
  for (let at: usize = 16; at < length; at += 16) v128.store(output + at, v128.load(from + at))
  output += length
}

/** LEB128. The last byte of a signed number has a bit less to spare. */
function writeNumber(number: u32, isSigned: bool): void {
  for (; number >= <u32>(isSigned ? 64 : 128); number >>= 7) store<u8>(output++, number | 128)
  store<u8>(output++, number)
}

function readPlain(kind: u32, context: u32): i32 {
  return readNumber(kind, 0, context, context, 0)
}

function readBytes(purpose: u32): void {
  const length = readPlain(Other.Length, purpose)
  for (let at = 0; at < length; at++) {
    const last = load<u32>(output - 4)
    const place = hash(min(length, 32), min(at, 32))
    store<u8>(output++, readNumber(Other.Byte, last >> 24, last >> 16, purpose, place))
  }
}

/** A function starts with its size, which is known only now. */
function endFunction(): void {
  const size = <u32>(output - functionStart)
  const sizeLength = (32 - clz(size) + 6) / 7
  memory.copy(functionStart + sizeLength, functionStart, size)
  output = functionStart
  writeNumber(size, false)
  output += size
  forgetLocals()
  changeStack(depth, 0, 0)
}

function readForm(): u32 {
  return readNumber(Other.Form, lastForms(1), hash(lastForms(1), min(depth, 3)), originOf(0), lastForms(3))
}

function readLocalChoice(form: Form, id: u32): u32 {
  const used = usedLocalsOf(form.detail)
  const reads = used.at(0).reads + 4 * used.at(1).reads + 16 * used.at(2).reads
  return readNumber(Operand.Get, hash(id, min(used.count, 12)), hash(id, lastForms(2)), hash(id, reads), 0)
}

function readOperand(form: Form, id: u32): u32 {
  const kind = <i32>form.operand
  if (kind === Operand.Get || kind === Operand.Set) return readLocalChoice(form, id)
  // Offsets, addresses and functions tend to be near the last one.
  const neighbourhood = load<u32>(lastOperands + 4 * kind) >> 3
  return readNumber(kind, neighbourhood, 0, hash(id, originOf(0)), id)
}

/** Returns the instruction that made the variable's value. */
function writeLocal(form: Form, id: u32, choice: i32): u32 {
  const used = usedLocalsOf(form.detail)
  const place = choice - LocalChoice.Recent
  let local: Local
  if (place >= 0) local = used.promote(used.at(place), place)
  else
    local = used.add(
      choice === LocalChoice.Next ? used.nextIndex : readPlain(Other.LocalIndex, hash(id, used.nextIndex)),
    )
  writeNumber(local.index, false)

  if (form.operand === Operand.Set) {
    local.origin = originOf(0)
    local.reads = 0
  } else local.reads = min<u32>(local.reads + 1, 3)
  return local.origin
}

function writeInstruction(instruction: u32): void {
  const id = instruction & FORM_MASK
  const operand = instruction >> FORM_BITS
  const form = formOf(id)
  const kind = <i32>form.operand
  const head = changetype<usize>(form) + offsetof<Form>()
  const rest = head + form.headLength
  let origin = instruction
  writeBytes(head, form.headLength)
  if (kind >= Operand.Offset) {
    writeNumber(operand << form.detail, kind >= Operand.Constant)
    writeBytes(rest, form.tailLength)
  } else if (kind >= Operand.Get) origin = writeLocal(form, id, operand)
  else if (kind === Operand.Listed) writeBytes(rest + operand * form.detail, form.detail)
  else if (kind === Operand.FunctionEnd) endFunction()
  else if (kind === Operand.Bytes) {
    if (form.detail) functionStart = output
    readBytes(id + 1)
  }
  store<u32>(lastOperands + 4 * kind, operand)
  changeStack(form.pops, form.pushes, origin)
  remember(instruction)
}

/** Reads one instruction, or a repeat of many. */
function readStep(): void {
  const id = readForm()
  const form = formOf(id)
  if (form.operand === Operand.Repeat) {
    const length = readPlain(Other.RepeatLength, 0)
    const distance = readPlain(Other.RepeatDistance, 0)
    for (let i = 0; i < length; i++) writeInstruction(instructionAgo(distance))
  } else writeInstruction(<i32>form.operand >= Operand.Listed ? id + (readOperand(form, id) << FORM_BITS) : id)
}

/** Makes room, and returns where the caller is to put the input, or 0 if the memory cannot grow. */
export function reserve(inputLength: usize, byteLength: usize): usize {
  return memory.grow(<i32>((ROWS_END + inputLength + 16 * byteLength) >> 16) + 1) < 0 ? 0 : ROWS_END
}

/** Returns the address of the bytes. See `startReading` for `isPacking`. */
export function unpack(inputLength: usize, byteLength: usize, isPacking: bool): usize {
  startReading(ROWS_END, isPacking)
  output = ROWS_END + inputLength + 4
  for (let id = 0, count = readPlain(Other.Length, 0); id < count; id++) {
    store<usize>(forms + 4 * id, output)
    readBytes(0)
  }
  const bytes = output
  startHistory(bytes + byteLength + 32)
  while (output < bytes + byteLength) readStep()
  return bytes
}
