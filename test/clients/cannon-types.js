// Compiles TypeScript that was written for cannon-es, with `cannon-es` mapped to the module's types.
import { readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { clientPath, options, read, reporter } from './lib/env.js'
import { compile, errorsOf, exportsOf } from './lib/typescript.js'

const settings = options()
const report = reporter(settings)
const ORIGINAL = clientPath('cannon-es/dist/cannon-es.d.ts')

function typesOf(product) {
  const entry = JSON.parse(read(join(product, 'package.json'))).exports['./cannon']
  return resolve(product, entry.types ?? entry.import.types)
}

const compileOn = (roots, types) => compile(roots, { paths: { 'cannon-es': [types] } })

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
  const known = errorsOf(compileOn(roots, ORIGINAL))
  const errors = errorsOf(compileOn(roots, types)).filter(
    ({ place }) => roots[0] === game || !known.some((error) => error.place === place),
  )
  report.record(name, errors.map(({ place, text }) => `\n  ${place}: ${text}`).join(''))
}

function ambientExportsOf(file) {
  const checker = compileOn([game], file).getTypeChecker()
  const ambient = checker.getAmbientModules().find(({ name }) => name === '"cannon-es"')
  return ambient ? checker.getExportsOfModule(ambient) : null
}

const names = new Set((settings.product ? exportsOf(types) : ambientExportsOf(types)).map(({ name }) => name))
// SplitSolverNode is the type of a private data structure.
const missing = ambientExportsOf(ORIGINAL).filter(({ name }) => !names.has(name) && name !== 'SplitSolverNode')
report.record('every exported name', missing.map(({ name }) => name).join(', '))
report.finish()
