import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { createGame, MANIFEST } from './support.js'

/** In kB, a little above what each is. Raise one only for something that is worth its bytes to every user. */
const LIMITS = { '2d': 155, matter: 195, '3d': 208, cannon: 217, rapier3d: 189 }

const game = createGame()

for (const [entry, limit] of Object.entries(LIMITS)) {
  const [{ text }] = buildSync({
    absWorkingDir: game.folder,
    entryPoints: [`${MANIFEST.name}/${entry}`],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  }).outputFiles

  test(`all of /${entry}, minified and gzipped, is at most ${limit} kB`, (t) => {
    const size = gzipSync(text, { level: 9 }).length / 1000
    t.diagnostic(`${size} kB`)
    assert.ok(size <= limit, `${size} kB`)
  })

  test(`a bundle of /${entry} starts with the kernel's text`, () => {
    assert.match(text.slice(0, 1000), /[\w./]{900}/)
  })
}
