// Runs the tests in some folders under test/, on the sources and the kernels with assertions.
// Usage: test.js [folder or file]...
// With no arguments it runs every folder that is quick and needs neither a browser nor an install.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { ROOT, write } from './package/entries.js'

const RUN_SEPARATELY = ['browser', 'clients', 'fuzz', 'limits', 'package', 'phaser']

function filesOf(name) {
  if (name.endsWith('.js')) return name
  if (!existsSync(join(ROOT, 'test', name))) {
    console.error(`There is no folder test/${name}.`)
    process.exit(2)
  }
  const names = readdirSync(join(ROOT, 'test', name)).filter((file) => file.endsWith('.test.js'))
  const files = names.map((file) => `test/${name}/${file}`)
  return RUN_SEPARATELY.includes(name) ? files : sharingProcess(name, files)
}

/** Loading the engine and warming it up takes longer than most files' tests, so a folder's files run as one. */
function sharingProcess(folder, files) {
  const isSolo = (file) => file.endsWith('.solo.test.js')
  const entry = `.cache/tests/${folder}.js`
  const imports = files.filter((file) => !isSolo(file)).map((file) => `import '../../${file}'\n`)
  write(join(ROOT, entry), imports.join(''))
  return [entry, ...files.filter(isSolo)]
}

function run(...command) {
  const env = { ...process.env, TSX_TSCONFIG_PATH: join(ROOT, 'test/tsconfig.json') }
  const { status } = spawnSync(process.execPath, command, { cwd: ROOT, env, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

const everyday = readdirSync(join(ROOT, 'test'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !RUN_SEPARATELY.includes(entry.name))
  .map((entry) => entry.name)
const files = (process.argv.length > 2 ? process.argv.slice(2) : everyday).flatMap(filesOf)

run('tools/build-kernel.js')
run('--import', 'tsx', '--test', '--test-reporter=spec', `--test-concurrency=${availableParallelism()}`, ...files)
