// Writes a kernel as text that gzip makes a sixth smaller than the .wasm file, and two fifths smaller than Base64.
// Common instructions become one character each. The indices of local variables, which would break up the
// repeats that gzip looks for, go in a string of their own. src/bridge/unpack.ts reads the result.
import { instructionsOf } from './instructions.js'

/**
 * Printable ASCII that means nothing inside a string, a template or a script tag. It starts with the letters that are
 * commonest in JavaScript: a minifier names variables after the commonest letters of the whole bundle.
 */
const ALPHABET = 'etinsroalhcdupfmgybxvwSAMCTBPIEFLDORNVkzWqjHKGUJYZXQ_0123456789.,()=;{}:[]+-*/!?&|>#@%^~ '
/** Numbers below this take one character. The other characters start a pair. */
const SINGLES = ALPHABET.length - 8
const CAPACITY = SINGLES + 8 * ALPHABET.length
/** local.get, local.set and local.tee, which are symbols 0 to 2. */
const LOCAL_OPCODES = [0x20, 0x21, 0x22]
/** An instruction gets a phrase of its own, operands and all, when it occurs this often. */
const LEAST_USES = 12

function spell(number) {
  if (number < SINGLES) return ALPHABET[number]
  const rest = number - SINGLES
  return ALPHABET[SINGLES + Math.floor(rest / ALPHABET.length)] + ALPHABET[rest % ALPHABET.length]
}

/** Distinct items with their counts, commonest first. */
function tally(items) {
  const counts = new Map()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1])
}

/** A phrase is a string of one character per byte. */
const phraseOf = (bytes) => String.fromCharCode(...bytes)
const localSymbol = ({ opcode }) => LOCAL_OPCODES.indexOf(opcode[0])

/** The phrases of more than one byte that are worth having. There is room left for every single byte. */
function choosePhrases(instructions) {
  const common = (phrases) => tally(phrases).filter(([phrase, uses]) => phrase.length > 1 && uses >= LEAST_USES)
  const whole = common(instructions.map(({ opcode, operands }) => phraseOf([...opcode, ...operands])))
  const opcodes = tally(instructions.map(({ opcode }) => phraseOf(opcode))).filter(([phrase]) => phrase.length > 1)
  const ranked = [...new Set([...opcodes, ...whole].map(([phrase]) => phrase))]
  return new Set(ranked.slice(0, CAPACITY - 256 - LOCAL_OPCODES.length))
}

export function packKernel(bytes) {
  const pieces = instructionsOf(bytes)
  const chosen = choosePhrases(pieces.filter((piece) => piece.opcode.length > 0 && localSymbol(piece) < 0))
  const locals = []
  const singly = (values) => values.map((value) => phraseOf([value]))
  const code = pieces.flatMap((piece) => {
    const { opcode, operands } = piece
    if (localSymbol(piece) >= 0 && operands.length > 0) {
      locals.push(operands[0])
      return [localSymbol(piece), ...singly(operands.slice(1))]
    }
    const whole = opcode.length > 0 && phraseOf([...opcode, ...operands])
    if (chosen.has(whole)) return [whole]
    return [...(chosen.has(phraseOf(opcode)) ? [phraseOf(opcode)] : singly(opcode)), ...singly(operands)]
  })

  const ranked = tally(code.filter((symbol) => typeof symbol === 'string')).map(([phrase]) => phrase)
  // Those that take two characters anyway are sorted, so that similar instructions share the first.
  const phrases = [...ranked.splice(0, SINGLES - LOCAL_OPCODES.length), ...ranked.sort()]
  const numbers = new Map(phrases.map((phrase, index) => [phrase, LOCAL_OPCODES.length + index]))
  const text = (values) => values.map(spell).join('')
  return {
    byteLength: bytes.length,
    alphabet: ALPHABET,
    singles: SINGLES,
    phrases: text(phrases.flatMap((phrase) => [phrase.length, ...[...phrase].map((byte) => byte.charCodeAt(0))])),
    code: text(code.map((symbol) => numbers.get(symbol) ?? symbol)),
    locals: text(locals),
  }
}
