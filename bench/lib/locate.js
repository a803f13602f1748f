// Finds an engine's files.
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const BENCH = fileURLToPath(new URL('..', import.meta.url))

const CONDITIONS = ['node', 'import', 'default']

function pick(target) {
  if (typeof target === 'string') return target
  for (const [key, value] of Object.entries(target ?? {})) {
    const file = (Array.isArray(target) || CONDITIONS.includes(key)) && pick(value)
    if (file) return file
  }
}

/** Adds `file`, `dir` and `version`. Peers are installed under bench/, and our own entries are in `packageDir`. */
export function locate(engine, packageDir) {
  const dir = engine.pkg ? join(BENCH, 'node_modules', engine.pkg) : resolve(packageDir)
  const { exports, main, version } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'))
  const file = join(dir, engine.file ?? pick(exports?.[engine.subpath ?? '.']) ?? main ?? 'index.js')
  if (!existsSync(file)) throw new Error(`${engine.name}: ${file} does not exist.`)
  return { ...engine, file, dir, version }
}

/** The file of `clatter-physics/threads`, in the package that one of our own engines was found in. */
export const threadsEntry = ({ dir }) => locate({ name: 'clatter-physics/threads', subpath: './threads' }, dir).file
