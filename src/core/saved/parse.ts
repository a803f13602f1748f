// Text to data. `JSON.parse` does the work, between a count that refuses what is too large and a search for faults.
import { describe } from '../validate'
import { fail, pathTo } from './errors'
import { MAX_CONTAINERS, MAX_DEPTH, MAX_ENTRIES, MAX_ITEMS, MAX_VALUES, tooLong, WORLD_LISTS } from './sizes'

/** The format's own levels lie above those of `userData`. */
const MAX_TEXT_DEPTH = 2 * MAX_DEPTH

const enum Code {
  Quote = 34,
  Comma = 44,
  Colon = 58,
  OpenArray = 91,
  Backslash = 92,
  CloseArray = 93,
  OpenObject = 123,
  CloseObject = 125,
}

/** Just past the quote that closes the string which opens at `start`, or 0. A regular expression would use the stack. */
function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === Code.Quote) return at + 1
    if (code === Code.Backslash) at++
  }
  return 0
}

/** Throws if the text is too large, having built nothing. Returns how many keys it has, or -1 if it is too deep. */
function measure(text: string): number {
  /** For each array or object that is open, the commas that the one round it may still have. */
  const outer: number[] = []
  let [keys, values, containers, commasLeft] = [0, 0, 0, Infinity]
  let lastString = 0
  let section = ''
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === Code.Comma) {
      if (--commasLeft <= 0) tooLong(section, outer.length === 2 ? limitOf(section) : MAX_ITEMS)
      if (++values > MAX_VALUES) fail('', ` has more than ${MAX_VALUES} values.`, RangeError)
    } else if (code === Code.Quote) {
      lastString = at
      at = (endOfString(text, at) || text.length) - 1
    } else if (code === Code.Colon) {
      keys++
      if (outer.length === 1) section = text.slice(lastString + 1, Math.min(at, lastString + 40)).split('"')[0]
    } else if (code === Code.OpenArray || code === Code.OpenObject) {
      if (outer.push(commasLeft) > MAX_TEXT_DEPTH) return -1
      if (++containers > MAX_CONTAINERS) fail('', ` has more than ${MAX_CONTAINERS} arrays and objects.`, RangeError)
      commasLeft = outer.length === 2 ? limitOf(section) : MAX_ITEMS
    } else if (code === Code.CloseArray || code === Code.CloseObject) commasLeft = outer.pop() ?? Infinity
  }
  return keys
}

const limitOf = (section: string): number => (WORLD_LISTS.includes(section) ? MAX_ENTRIES : MAX_ITEMS)

function countKeys(value: object): number {
  const isArray = Array.isArray(value)
  const items: unknown[] = isArray ? value : Object.values(value)
  let count = isArray ? 0 : items.length
  for (const item of items) if (typeof item === 'object' && item !== null) count += countKeys(item)
  return count
}

/** A run of what numbers and words are made of, any other character, or the end. */
const TOKEN = /[ \t\r\n]*([\w.+-]+|[^]|$)/y

function placeOf(text: string, index: number): string {
  let [line, lineStart] = [1, 0]
  for (let at = 0; at < index; at++) {
    if (text[at] !== '\n' && (text[at] !== '\r' || text[at + 1] === '\n')) continue
    line++
    lineStart = at + 1
  }
  return `line ${line}, column ${index - lineStart + 1}`
}

/** Throws for the text's first fault, with its path and its line. */
function findFault(text: string): never {
  const keys: (string | number)[] = []
  let token = ''
  let end = 0

  function advance(): void {
    TOKEN.lastIndex = end
    token = TOKEN.exec(text)![1]
    const start = TOKEN.lastIndex - token.length
    end = (token === '"' && endOfString(text, start)) || TOKEN.lastIndex
    token = text.slice(start, end)
  }

  function stop(problem: string): never {
    fail(keys.reduce(pathTo, ''), ` ${problem}, at ${placeOf(text, end - token.length)}.`)
  }

  function unexpected(wanted: string): never {
    const isInLastLine = (): boolean => !text.slice(end).trimEnd().includes('\n')
    const isCutOff =
      !token || (token === '"' ? isInLastLine() : keys.length && end === text.length && /^[\w-]/.test(token))
    stop(isCutOff ? 'is cut off' : `is not JSON: expected ${wanted} but found ${describe(token)}`)
  }

  function take(sign: string): boolean {
    if (token !== sign) return false
    advance()
    return true
  }

  function readScalar(): unknown {
    try {
      return JSON.parse(token)
    } catch {
      unexpected(token.endsWith('Infinity') ? 'quotes round Infinity' : 'a value')
    }
  }

  function readItems(close: string, readKey: (index: number) => void): void {
    if (keys.length >= MAX_TEXT_DEPTH) stop('is nested too deeply')
    if (take(close)) return
    let index = 0
    do {
      readKey(index++)
      readValue()
      keys.pop()
    } while (take(','))
    if (!take(close)) unexpected(`, or ${close}`)
  }

  function readValue(): void {
    if (take('[')) return readItems(']', (index) => keys.push(index))
    if (take('{')) {
      const seen = new Set<string>()
      return readItems('}', (index) => {
        const key = token[0] === '"' ? (readScalar() as string) : unexpected('a key in double quotes')
        keys.push(key)
        if (seen.add(key).size === index) stop('is given twice')
        advance()
        if (!take(':')) unexpected(':')
      })
    }
    readScalar()
    advance()
  }

  advance()
  readValue()
  unexpected('the end')
}

/** As `JSON.parse`, but it takes a byte-order mark, an error gives the path and the line, and a repeated key is an error. */
export function parse(given: string): unknown {
  const text = given.replace(/^\uFEFF/, '')
  const keys = measure(text)
  if (keys < 0) findFault(text)
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch {
    findFault(text)
  }
  return countKeys([data]) === keys ? data : findFault(text)
}
