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

const LOCAL_GET = 0x20
const LOCAL_SYMBOLS = 3

export function unpackKernel(kernel: PackedKernel): Uint8Array<ArrayBuffer> {
  const { alphabet, singles } = kernel
  const digits = new Uint8Array(128)
  for (let i = 0; i < alphabet.length; i++) digits[alphabet.charCodeAt(i)] = i

  const [phrases, code, locals] = [kernel.phrases, kernel.code, kernel.locals].map((text) => {
    const numbers = new Uint16Array(text.length)
    let count = 0
    for (let i = 0; i < text.length;) {
      const digit = digits[text.charCodeAt(i++)]
      numbers[count++] =
        digit < singles ? digit : singles + (digit - singles) * alphabet.length + digits[text.charCodeAt(i++)]
    }
    return numbers.subarray(0, count)
  })

  const starts = [0, 0, 0]
  for (let at = 0; at < phrases.length; at += phrases[at] + 1) starts.push(at)

  const bytes = new Uint8Array(kernel.byteLength)
  for (let i = 0, length = 0, local = 0; i < code.length; i++) {
    const symbol = code[i]
    if (symbol < LOCAL_SYMBOLS) {
      bytes[length++] = LOCAL_GET + symbol
      bytes[length++] = locals[local++]
    } else {
      let at = starts[symbol]
      for (const end = at + phrases[at]; at < end;) bytes[length++] = phrases[++at]
    }
  }
  return bytes
}
