// Builds the package into dist: kernels, ES modules, CommonJS, scripts, types and the alias packages.
// Usage: build.js [--out DIR [--short-names]]
// `--out` makes a quick trial package in DIR instead: ES modules only, from the kernels as last compiled, and without
// the entry points that do not bundle. Its internal members keep their names, unless `--short-names` is given.
import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { writeAlias } from './package/aliases.js'
import { bundleModules, bundleScript } from './package/bundle.js'
import { ENTRIES, ROOT, write } from './package/entries.js'

async function buildPackage() {
  const dist = join(ROOT, 'dist')
  execFileSync(process.execPath, [join(ROOT, 'tools/build-kernel.js'), '--only', 'release'], { stdio: 'inherit' })
  const { prepare } = await import('./package/prepare.js')
  const { types, sources, kernels } = prepare(ENTRIES)
  rmSync(dist, { recursive: true, force: true })
  for (const format of ['esm', 'cjs']) await bundleModules(ENTRIES, format, join(dist, format), sources)
  for (const entry of ENTRIES) {
    if (entry.global) await bundleScript(entry, join(dist, 'script'), sources)
    if (entry.replaces) writeAlias(entry, join(dist, 'aliases'))
  }
  for (const [file, bytes] of kernels) writeFileSync(join(dist, file), bytes)
  const { writeTypes } = await import('./package/types.js')
  writeTypes(types, [join(dist, 'esm/types'), join(dist, 'cjs/types')])
}

async function buildTrial(dir, hasShortNames) {
  if (dir === resolve(ROOT)) throw new Error('--out needs a folder other than the project itself.')
  const entries = []
  for (const entry of ENTRIES) {
    await bundleModules([entry], 'esm').then(
      () => entries.push(entry),
      (error) => console.warn(`Leaving out ./${entry.name}: ${(error.errors?.[0] ?? error).message}`),
    )
  }
  if (!entries.length) throw new Error('No entry point bundles.')
  const { sources } = hasShortNames ? (await import('./package/prepare.js')).prepare(entries) : {}
  await bundleModules(entries, 'esm', join(dir, 'dist/esm'), sources)
  const { name, version, type, sideEffects } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const exports = Object.fromEntries(entries.map((entry) => [`./${entry.name}`, `./dist/esm/${entry.name}.js`]))
  write(join(dir, 'package.json'), { name, version, type, sideEffects, exports })
}

try {
  const { values } = parseArgs({ options: { out: { type: 'string' }, 'short-names': { type: 'boolean' } } })
  await (values.out ? buildTrial(resolve(values.out), values['short-names']) : buildPackage())
} catch (error) {
  console.error(error.message)
  process.exit(1)
}
