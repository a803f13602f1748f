// Runs case files against one entry point of the built package, or against the original library.
// README.md describes the flags.
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { brief, die, library, reporter } from './lib/env.js'

const [text, flag] = [{ type: 'string' }, { type: 'boolean' }]
const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { entry: text, product: text, reference: flag, only: text, verbose: flag },
})
const { entry, product, reference, only = '' } = values
if (!['3d', 'cannon'].includes(entry) || !product === !reference || files.length === 0) {
  die('usage: cases.js --entry 3d|cannon (--product DIR | --reference) [--only REGEX] [--verbose] FILE...')
}

const api = reference && entry === '3d' ? 'cannon' : entry
const module = await library(api, product).catch((error) => die(`./${entry} does not load: ${brief(error)}`))
const report = reporter(values)

for (const file of files) {
  const { cases } = await import(pathToFileURL(resolve(file)))
  for (const { name, expects, native, run } of cases.filter((each) => new RegExp(only).test(each.name))) {
    if (native && entry === 'cannon') {
      report.skip(name, "./cannon keeps the original's friction and inertia")
      continue
    }
    try {
      const { ok, got } = run(module)
      report.record(name, ok ? undefined : `got ${got}. ${expects}`)
    } catch (error) {
      report.record(name, `threw ${brief(error)}`)
    }
  }
}
report.finish()
