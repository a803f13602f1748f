// Declares each function's local variables in the order of their first use, which is the one that the unpacker expects.

const FUNCTION = /^ \(func .*\n((?: {2}\(local .*\n)+)((?: {2}.*\n)*)/gm
const BRACKET = /\((?:local\.[a-z]+ (\$[^\s()]+))?|\)/g

/** In Binaryen's text an instruction encloses its operands, so it runs where its bracket closes. */
function namesByFirstUse(body) {
  const open = []
  const names = new Set()
  for (const [bracket, name] of body.matchAll(BRACKET)) {
    if (bracket === ')') names.add(open.pop())
    else open.push(name)
  }
  return [...names]
}

export function orderLocals(moduleText) {
  return moduleText.replace(FUNCTION, (whole, declarations, body) => {
    const names = namesByFirstUse(body)
    const placeOf = (line) => names.indexOf(line.trim().split(' ')[1])
    const lines = declarations.match(/.*\n/g).sort((a, b) => placeOf(a) - placeOf(b))
    return whole.replace(declarations, () => lines.join(''))
  })
}
