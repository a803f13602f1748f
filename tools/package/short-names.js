// Gives private and @internal members short names in the published bundles, which no user's minifier can do.
// A name is changed everywhere or nowhere, and it stays if there is any doubt.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { normalize } from 'node:path'
import ts from 'typescript'
import { findMemberUses } from './member-uses.js'

/** The language calls these by name, and `memory` is the one export of a kernel that is not a function. */
const PROTOCOLS = [...Object.getOwnPropertyNames(Object.prototype), 'toJSON', 'then', 'next', 'done', 'value', 'memory']

const LETTERS = 'etinsroalhcdupfmgybxvwSAMCTBPIEFLDORNVkzWqjHKGUJYZXQ'

/** `$e`, `$t`, … `$ee`, `$te`, …: not what anybody calls a field that they add to a body. */
function shortName(index) {
  const rest = Math.floor(index / LETTERS.length)
  return `$${LETTERS[index % LETTERS.length]}${rest > 0 ? shortName(rest - 1).slice(1) : ''}`
}

/** The members in the published types, except those that are listed as private. */
function publicNames(declarations) {
  const names = []
  function visit(node) {
    const isMember = ts.isClassElement(node) || ts.isTypeElement(node)
    if (isMember && node.name && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private)) {
      names.push(node.name.text)
    } else if (ts.isStringLiteral(node)) names.push(node.text)
    ts.forEachChild(node, visit)
  }
  for (const [path, text] of declarations)
    visit(ts.createSourceFile(`${path}.d.ts`, text, ts.ScriptTarget.Latest, true))
  return names
}

/** Programs and plugins written for an original may rely on any member that it has, documented or not. */
function namesIn(original) {
  const code = readFileSync(createRequire(import.meta.url).resolve(original), 'utf8')
  return code.replace(/\/\*[^]*?\*\/|\s\/\/.*/g, '').match(/(?<=\.)\w+|\w+(?=:|\([^()]*\) \{)/g)
}

/** A shorthand, as in `{ core }`, is both a key and a variable. */
const isShorthand = ({ parent }) =>
  ts.isShorthandPropertyAssignment(parent) || (ts.isBindingElement(parent) && !parent.propertyName)

/**
 * Returns `names`, from long to short, and `sources`, the text of each source file with the short ones.
 * The kernels' exports count as members, so they have to be renamed to match.
 */
export function shortenNames(entries, { program, declarations }, kernelExports) {
  const originals = entries.flatMap(({ replaces }) => (replaces ? namesIn(replaces) : []))
  const kept = new Set([...PROTOCOLS, ...publicNames(declarations), ...originals])
  const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile)
  const { uses, parameters, spelled } = findMemberUses(program, files, (name) => name.length > 3 && !kept.has(name))

  const usesByName = new Map()
  for (const use of uses) usesByName.set(use.node.text, [...(usesByName.get(use.node.text) ?? []), use])
  // A member that neither we nor the kernel define is the user's.
  const isDefined = (name, all) => kernelExports.includes(name) || all.some((use) => use.isDefinition)
  const names = new Map(
    [...usesByName]
      .filter(([name, all]) => !spelled.has(name) && all.every((use) => use.isSafe) && isDefined(name, all))
      .sort((a, b) => b[1].length - a[1].length)
      .map(([name], index) => [name, shortName(index)]),
  )

  const sources = new Map(files.map((file) => [normalize(file.fileName), file.text]))
  const variables = new Set(parameters)
  const nodes = new Set([...uses.map(({ node }) => node), ...parameters].filter(({ text }) => names.has(text)))
  for (const node of [...nodes].sort((a, b) => b.end - a.end)) {
    const path = normalize(node.getSourceFile().fileName)
    const text = sources.get(path)
    const variable = isShorthand(node) && !variables.has(node) ? `: ${node.text}` : ''
    sources.set(path, text.slice(0, node.getStart()) + names.get(node.text) + variable + text.slice(node.end))
  }
  return { names, sources }
}
