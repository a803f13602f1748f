// Compiles TypeScript that was written for cannon-es, with `cannon-es` mapped to the module's types.
import { readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { clientPath, options, read, reporter } from './lib/env.js'

const settings = options()
const report = reporter(settings)
const ORIGINAL = clientPath('cannon-es/dist/cannon-es.d.ts')

function typesOf(product) {
  const entry = JSON.parse(read(join(product, 'package.json'))).exports['./cannon']
  return resolve(product, entry.types ?? entry.import.types)
}

function compile(roots, types) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    paths: { 'cannon-es': [types] },
  }
  return ts.createProgram(roots, compilerOptions)
}

function errorsOf(program) {
  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}` : ''
    return { place, text: ts.flattenDiagnosticMessageText(messageText, ' ').slice(0, 400) }
  })
}

const types = settings.product ? typesOf(settings.product) : ORIGINAL
const worker = clientPath('@pmndrs/cannon-worker-api/src/worker')
const game = fileURLToPath(new URL('programs/game.ts', import.meta.url))
const PROGRAMS = {
  'the use-cannon worker': readdirSync(worker)
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(worker, name)),
  'a game': [game],
}

for (const [name, roots] of Object.entries(PROGRAMS)) {
  // A published package may lack the types of its own development tools. What fails on cannon-es too does not count.
  const known = errorsOf(compile(roots, ORIGINAL))
  const errors = errorsOf(compile(roots, types)).filter(
    ({ place }) => roots[0] === game || !known.some((error) => error.place === place),
  )
  report.record(name, errors.map(({ place, text }) => `\n  ${place}: ${text}`).join(''))
}

function exportsOf(file) {
  const checker = compile([game], file).getTypeChecker()
  const ambient = checker.getAmbientModules().find(({ name }) => name === '"cannon-es"')
  return ambient ? checker.getExportsOfModule(ambient) : null
}

function ownExportsOf(file) {
  const program = compile([file], file)
  const checker = program.getTypeChecker()
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
}

const names = new Set((settings.product ? ownExportsOf(types) : exportsOf(types)).map(({ name }) => name))
// SplitSolverNode is the type of a private data structure.
const missing = exportsOf(ORIGINAL).filter(({ name }) => !names.has(name) && name !== 'SplitSolverNode')
report.record('every exported name', missing.map(({ name }) => name).join(', '))
report.finish()
