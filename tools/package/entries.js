// The package's entry points, and where things are.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/**
 * `global` is the variable that the script-tag build defines. `replaces` is the package that a drop-in stands in for, at
 * the version that it follows, with the `typeFiles` in it that other packages' declarations import by path.
 * `requireGivesDefault` marks an entry whose original is CommonJS, so that `require` gives the very object that `import`
 * has as its default. `hasPeer` marks an entry that imports another package.
 */
export const ENTRIES = [
  { name: '2d', folder: '2d', dimension: '2d', global: 'Clatter2D', exportsMaths: true },
  { name: '3d', folder: '3d', dimension: '3d', global: 'Clatter3D', exportsMaths: true },
  {
    name: 'cannon',
    folder: 'compat/cannon',
    dimension: '3d',
    global: 'CANNON',
    replaces: { name: 'cannon-es', version: '0.20.0' },
    exportsMaths: true,
  },
  {
    name: 'matter',
    folder: 'compat/matter',
    dimension: '2d',
    global: 'Matter',
    replaces: { name: 'matter-js', version: '0.20.0' },
    hasDefault: true,
    requireGivesDefault: true,
  },
  {
    name: 'rapier3d',
    folder: 'compat/rapier3d',
    dimension: '3d',
    global: 'RAPIER',
    replaces: { name: '@dimforge/rapier3d-compat', version: '0.19.2', typeFiles: ['math'] },
    hasDefault: true,
  },
  { name: 'phaser', folder: 'compat/phaser', dimension: '2d', global: 'ClatterPhaser' },
  { name: 'threads', folder: 'threads' },
  { name: 'canvas', folder: 'draw/canvas', dimension: '2d', global: 'ClatterCanvas' },
  { name: 'three', folder: 'draw/three', dimension: '3d', hasPeer: true },
].map((entry) => ({ ...entry, source: fileURLToPath(new URL(`../../src/${entry.folder}/index.ts`, import.meta.url)) }))

/** Writes a file, and any folders above it. Contents that are not text are written as JSON. */
export function write(file, contents) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, typeof contents === 'string' ? contents : `${JSON.stringify(contents, null, 2)}\n`)
}
