// A module of its own, which turns the text of an embedded kernel back into its bytes. JavaScript that runs only once
// is interpreted, and would take ten times as long. `src/bridge/unpack.ts` describes the format.

const LOCAL_GET: i32 = 0x20
const LOCAL_SYMBOLS: i32 = 3

/** The value of each character. */
const DIGITS = memory.data(128)

/** For each symbol, the address of its phrase. */
const PHRASES = memory.data(1024 * 4, 4)

/** Where the caller puts the alphabet, the phrases, the code and the locals, one after another. */
export function textStart(): usize {
  return __heap_base
}

/** Writes the numbers that some characters spell, as 16 bits each at `to`. Returns the end of those. */
function readNumbers(from: usize, length: usize, to: usize, base: i32, singles: i32): usize {
  for (const end = from + length; from < end; to += 2) {
    let number = <i32>load<u8>(DIGITS + load<u8>(from++))
    if (number >= singles) number = singles + (number - singles) * base + <i32>load<u8>(DIGITS + load<u8>(from++))
    store<u16>(to, number)
  }
  return to
}

/** Takes the lengths of the four strings, and returns the address of the bytes. They need room after 3 × the text. */
export function unpack(base: i32, phrases: usize, code: usize, locals: usize, singles: i32): usize {
  for (let digit = 0; digit < base; digit++) store<u8>(DIGITS + load<u8>(textStart() + digit), digit)
  const text = textStart() + base
  const firstPhrase = text + phrases + code + locals
  const firstSymbol = readNumbers(text, phrases, firstPhrase, base, singles)
  const firstLocal = readNumbers(text + phrases, code, firstSymbol, base, singles)
  const bytes = readNumbers(text + phrases + code, locals, firstLocal, base, singles)

  for (let at = firstPhrase, symbol = LOCAL_SYMBOLS; at < firstSymbol; at += 2 + 2 * <usize>load<u16>(at)) {
    store<usize>(PHRASES + 4 * symbol++, at)
  }
  for (let at = firstSymbol, local = firstLocal, to = bytes; at < firstLocal; at += 2) {
    const symbol = <i32>load<u16>(at)
    if (symbol < LOCAL_SYMBOLS) {
      store<u8>(to++, LOCAL_GET + symbol)
      store<u8>(to++, load<u16>(local))
      local += 2
      continue
    }
    let phrase = load<usize>(PHRASES + 4 * symbol)
    for (let left = <i32>load<u16>(phrase); left > 0; left--) store<u8>(to++, load<u16>((phrase += 2)))
  }
  return bytes
}
