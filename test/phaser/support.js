// Pages with Phaser from a script tag, on its own physics or on ours, and the comparison of their figures.
import assert from 'node:assert/strict'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { bundleScript } from '../../tools/package/bundle.js'
import { ENTRIES, ROOT } from '../../tools/package/entries.js'
import { openPage } from '../browser/support.js'

export const HERE = join(ROOT, 'test/phaser')
export const VERSIONS = [3, 4]

const built = mkdtempSync(join(tmpdir(), 'clatter-phaser-'))
process.on('exit', () => rmSync(built, { recursive: true }))
await bundleScript(
  ENTRIES.find(({ name }) => name === 'phaser'),
  built,
)
/** The path of our script-tag build. */
export const SCRIPT = join(built, 'phaser.js')

/** The exports of the module `pages/NAME.js` are the page's global `program`. */
export async function openPhaser(t, { version, isOurs, name }) {
  const html = `<!doctype html><body style="margin: 0">
    <script src="node_modules/phaser${version}/dist/phaser.min.js"></script>
    ${isOurs ? '<script src="clatter.js"></script><script>ClatterPhaser.install(Phaser)</script>' : ''}
    <script type="module">import * as program from './pages/${name}.js'; window.program = program</script>`
  const files = { '/index.html': html, '/clatter.js': readFileSync(SCRIPT) }
  return openPage(t, { folder: HERE, files, viewport: { width: 800, height: 480 } })
}

const isPlain = (value) => typeof value === 'object' && value !== null

function* differences(own, ours, path) {
  if (isPlain(own) && isPlain(ours) && 'floor' in own) {
    const tolerance = Math.max(own.floor, 0.1 * Math.abs(own.value))
    if (!(Math.abs(ours.value - own.value) <= tolerance)) yield `${path}: ${own.value} in Phaser, ${ours.value} here`
  } else if (isPlain(own) && isPlain(ours)) {
    for (const key of Object.keys({ ...own, ...ours })) yield* differences(own[key], ours[key], `${path}.${key}`)
  } else if (!(
    own === ours ||
    (typeof own === 'number' && Math.abs(own - ours) <= 1e-6 * Math.max(1, Math.abs(own)))
  )) {
    yield `${path}: ${JSON.stringify(own)} in Phaser, ${JSON.stringify(ours)} here`
  }
}

/** A figure from `near` may be off by 10%, or by its floor. All else is equal but for rounding. */
export const assertSameFigures = (own, ours) => assert.deepEqual([...differences(own, ours, 'figures')], [])
