// Command line, location of the third-party packages, the module under test, and the report.
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { isMainThread } from 'node:worker_threads'

const CLIENTS = fileURLToPath(new URL('..', import.meta.url))
export const clientPath = (...parts) => join(CLIENTS, 'node_modules', ...parts)
export const clientRequire = createRequire(join(CLIENTS, 'package.json'))
export const read = (file) => readFileSync(file, 'utf8')
export const say = (line) => process.stdout.write(`${line}\n`)
export const isEntry = (url) => isMainThread && url === pathToFileURL(realpathSync(process.argv[1])).href

export function die(message) {
  process.stderr.write(`${message}\n`)
  process.exit(2)
}

/** The command line's settings. `modes` are the flags that may stand in place of `--product`. */
export function options({ modes = ['reference', 'calibrate'], needs = clientPath('cannon-es') } = {}) {
  const [flag, text] = [{ type: 'boolean' }, { type: 'string' }]
  const usage = `usage: (--product DIR | --${modes.join(' | --')}) [--only REGEX] [--verbose]`
  const flags = Object.fromEntries(modes.map((mode) => [mode, flag]))
  let values
  try {
    values = parseArgs({
      options: { product: text, ...flags, only: text, verbose: flag },
    }).values
  } catch (error) {
    die(`${error.message}\n${usage}`)
  }
  if (['product', ...modes].filter((mode) => values[mode]).length !== 1) die(usage)
  if (!existsSync(needs)) die(`${needs} is missing: run "npm run test:clients" once`)
  return { ...values, only: new RegExp(values.only ?? '') }
}

/** Evaluates a CommonJS file afresh, with some of its dependencies replaced. */
export function loadCommonJs(source, replaced = {}) {
  const module = { exports: {} }
  const require = (name) => replaced[name] ?? clientRequire(name)
  new Function('module', 'exports', 'require', source).call(module.exports, module, module.exports, require)
  return module.exports
}

/** The original library. matter-js keeps global state (seed, ids, plugins), so each call gives a new copy. */
export const original = (api) =>
  api === 'cannon' ? clientRequire('cannon-es') : loadCommonJs(read(clientPath('matter-js/build/matter.js')))

function exportTarget(entry) {
  if (!entry || typeof entry === 'string') return entry
  const usable = ([condition]) => Array.isArray(entry) || ['node', 'import', 'default'].includes(condition)
  return Object.entries(entry)
    .filter(usable)
    .map(([, value]) => exportTarget(value))
    .find(Boolean)
}

/** The file that `import 'clatter-physics/<api>'` loads. */
export function productFile(api, dir) {
  const target = exportTarget(JSON.parse(read(join(dir, 'package.json'))).exports?.[`./${api}`])
  if (!target) throw new Error(`${dir} does not export ./${api}`)
  return resolve(dir, target)
}

/** The namespace that `import * as ns from 'clatter-physics/<api>'` gives. */
export const productNamespace = async (api, dir) => import(pathToFileURL(productFile(api, dir)))

/** What a program calls CANNON or Matter: the product's if a folder is given, else the original. */
export async function library(api, dir) {
  if (!dir) return original(api)
  const namespace = await productNamespace(api, dir)
  return api === 'matter' ? (namespace.default ?? namespace) : namespace
}

export const brief = (error) =>
  String(error?.message ?? error)
    .replace(/\s+/g, ' ')
    .slice(0, 240)

export function reporter({ verbose }) {
  let [passed, failed] = [0, 0]
  return {
    record(name, problem) {
      if (problem) failed++
      else passed++
      if (problem) say(`FAIL ${name}: ${problem}`)
      else if (verbose) say(`ok   ${name}`)
    },
    skip: (name, reason) => verbose && say(`skip ${name}: ${reason}`),
    note: (line) => verbose && say(line),
    finish() {
      say(`${passed} passed, ${failed} failed`)
      process.exitCode = failed || !passed ? 1 : 0
    },
  }
}
