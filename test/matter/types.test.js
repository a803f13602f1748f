import assert from 'node:assert/strict'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import ts from 'typescript'

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))
const GAME = pathOf('types/game.ts')
const THEIRS = pathOf('../../node_modules/@types/matter-js/index.d.ts')
const OURS = pathOf('../../src/compat/matter/index.ts')

const { config } = ts.readConfigFile(pathOf('../../tsconfig.json'), ts.sys.readFile)
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, pathOf('../..'))

function compile(types, ...roots) {
  return ts.createProgram([GAME, ...roots], {
    ...options,
    pathsBasePath: pathOf('../..'),
    paths: { ...options.paths, 'matter-js': [types] },
  })
}

function errorsIn(program) {
  const file = program.getSourceFile(GAME)
  return program.getSemanticDiagnostics(file).map(({ start, messageText }) => {
    return `line ${file.getLineAndCharacterOfPosition(start).line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`
  })
}

const program = compile(OURS, THEIRS)

test('a program written for @types/matter-js compiles unchanged', () => {
  assert.deepEqual(errorsIn(compile(THEIRS)), [])
  assert.deepEqual(errorsIn(program), [])
})

test('every type, field and method of @types/matter-js is declared', () => {
  const checker = program.getTypeChecker()
  const exportsOf = (path) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
  const membersOf = (symbol) =>
    [
      ...(symbol.flags & ts.SymbolFlags.Type ? checker.getDeclaredTypeOfSymbol(symbol).getProperties() : []),
      ...(symbol.flags & ts.SymbolFlags.Value ? checker.getTypeOfSymbol(symbol).getProperties() : []),
    ].map(({ name }) => name)

  const ours = new Map(exportsOf(OURS).map((symbol) => [symbol.name, membersOf(resolved(symbol))]))
  const missing = exportsOf(THEIRS).flatMap((symbol) => {
    const known = ours.get(symbol.name)
    if (!known) return symbol.name
    return membersOf(symbol)
      .filter((name) => name !== 'prototype' && !known.includes(name))
      .map((name) => `${symbol.name}.${name}`)
  })
  // The stages of matter-js's own solver, and names that those types declare but matter-js 0.20 does not have.
  assert.deepEqual(
    missing.filter((name) => !/^(Resolver\.|World\.|Common\._requireGlobal)/.test(name)),
    [],
  )
})
