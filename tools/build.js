// Builds the package into dist: kernels, ES modules, CommonJS, scripts, types and the alias packages.
import { execFileSync } from 'node:child_process'
import { copyFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeAlias } from './package/aliases.js'
import { bundleModules, bundleScript } from './package/bundle.js'
import { ENTRIES, ROOT } from './package/entries.js'
import { writeForwarders } from './package/forwarders.js'
import { compileTypes, writeTypes } from './package/types.js'

async function buildPackage() {
  const dist = join(ROOT, 'dist')
  execFileSync(process.execPath, [join(ROOT, 'tools/build-kernel.js'), '--only', 'release'], { stdio: 'inherit' })
  const types = compileTypes(ENTRIES)
  rmSync(dist, { recursive: true, force: true })
  const chunks = await bundleModules(ENTRIES, 'esm', join(dist, 'esm'))
  await bundleModules(ENTRIES, 'cjs', join(dist, 'cjs'))
  await writeForwarders(ENTRIES, chunks, dist)
  for (const entry of ENTRIES) {
    if (entry.global) await bundleScript(entry, join(dist, 'script'))
    if (entry.replaces) writeAlias(entry, join(dist, 'aliases'))
  }
  for (const file of ['kernel-2d.wasm', 'kernel-3d.wasm']) {
    copyFileSync(join(ROOT, 'src/bridge/generated', file), join(dist, file))
  }
  writeTypes(types, [join(dist, 'esm/types'), join(dist, 'cjs/types')])
}

try {
  await buildPackage()
} catch (error) {
  console.error(error.message)
  process.exit(1)
}
