// Installs the third-party programs, then runs every runner on the built package. An argument picks runs by name.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const here = fileURLToPath(new URL('.', import.meta.url))
const root = join(here, '../..')

const RUNS = [
  'surface.js',
  'cannon-suite.js',
  'cannon-types.js',
  'cannon-figures.js',
  'cases.js --entry 3d cases/cannon-reports.js',
  'cases.js --entry cannon cases/cannon-reports.js cases/cannon-feel.js cases/cannon-details.js cases/cannon-games.js',
  'twins/run.js --entry cannon --seed 1 --scenes 30',
  'twins/run.js --entry matter --seed 1 --scenes 30',
  'addons.js',
  'cannon-demos.js',
  'matter-examples.js',
  'react/surface.js',
  'react/twins.js',
  'react/components.js',
  'react/types.js',
]

function install(folder) {
  const lock = readFileSync(join(folder, 'package-lock.json'), 'utf8')
  const stamp = join(folder, 'node_modules/.installed')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return
  const { status } = spawnSync('npm ci --no-audit --no-fund', { cwd: folder, stdio: 'inherit', shell: true })
  if (status !== 0) process.exit(1)
  writeFileSync(stamp, lock)
}

if (!existsSync(join(root, 'dist'))) {
  console.error('There is no built package. Run `npm run build` first.')
  process.exit(2)
}

const chosen = RUNS.filter((run) => new RegExp(process.argv[2] ?? '').test(run))
// The programs for Rapier need other versions of it and of three.js, so they have an install of their own.
for (const folder of new Set(chosen.map((run) => (run.startsWith('react/') ? 'react' : '.'))))
  install(join(here, folder))

const failed = chosen.filter((run) => {
  console.log(`\n${run}`)
  return (
    spawnSync(process.execPath, [...run.split(' '), '--product', root], { cwd: here, stdio: 'inherit' }).status !== 0
  )
})
console.log(
  `\n${chosen.length - failed.length} of ${chosen.length} runs passed${failed.map((run) => `\nFAILED ${run}`).join('')}`,
)
process.exitCode = failed.length > 0 || chosen.length === 0 ? 1 : 0
