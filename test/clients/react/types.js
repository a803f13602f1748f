// Compiles TypeScript that was written for Rapier, with Rapier's name mapped to the package's forwarding package.
import { readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { reporter } from '../lib/env.js'
import { compile, errorsOf, exportsOf } from '../lib/typescript.js'
import { clientPath, RAPIER, rapierOptions } from './lib/env.js'

const settings = rapierOptions()
const report = reporter(settings)

const pathsOf = (folder, index) => ({ [RAPIER]: [join(folder, index)], [`${RAPIER}/*`]: [join(folder, '*.d.ts')] })
const ORIGINAL = pathsOf(clientPath(RAPIER), 'rapier.d.ts')

function productPaths(product) {
  const paths = pathsOf(resolve(product, 'dist/aliases', RAPIER), 'index.d.ts')
  return { ...paths, 'clatter-physics/rapier3d': [resolve(product, 'dist/esm/types/compat/rapier3d/index.d.ts')] }
}

const paths = settings.product ? productPaths(settings.product) : ORIGINAL
const own = (name) => [fileURLToPath(new URL(`programs/${name}`, import.meta.url))]
const declarationsIn = (folder) =>
  readdirSync(clientPath(folder), { recursive: true })
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => clientPath(folder, name))

function check(name, problems) {
  if (settings.only.test(name)) report.record(name, problems().join(''))
}
const show = ({ place, text }) => `\n  ${place}: ${text}`

for (const name of ['game.ts', 'bindings.ts']) {
  check(name, () => [ORIGINAL, paths].flatMap((side) => errorsOf(compile(own(name), { paths: side })).map(show)))
}

for (const folder of ['@react-three/rapier/dist/declarations', 'ecctrl/dist']) {
  check(`the declarations in ${folder}`, () => {
    const errorsOn = (side) => {
      const program = compile(declarationsIn(folder), { paths: side, skipLibCheck: false })
      const isJudged = ({ fileName }) => fileName.includes(folder) || !fileName.includes('node_modules')
      return program
        .getSourceFiles()
        .filter(isJudged)
        .flatMap((file) => errorsOf(program, file))
    }
    // They name optional peers that are not installed. What fails on Rapier too does not count.
    const known = errorsOn(ORIGINAL).map(show)
    for (const line of known) report.note(`on Rapier too:${line}`)
    return errorsOn(paths)
      .map(show)
      .filter((line) => !known.includes(line))
  })
}

check('every exported name', () => {
  const [want, got] = [ORIGINAL, paths].map((side) =>
    exportsOf(side[RAPIER][0], { paths: side }).map(({ name }) => name),
  )
  // SdpMatrix3Ops only converts from a handle into Rapier's own WebAssembly.
  return want.filter((name) => !got.includes(name) && name !== 'SdpMatrix3Ops').map((name) => `\n  ${name}`)
})
report.finish()
