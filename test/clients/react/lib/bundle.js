// Bundles React, three and the bindings as an app's bundler would, with Rapier's name aliased to a given file.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { CLIENTS, RAPIER } from './env.js'

const ENTRY = `
  export * as React from 'react'
  export * as THREE from 'three'
  export * as P from '@react-three/rapier'
  export { default as renderer } from '@react-three/test-renderer'
  export { Ecctrl } from 'ecctrl'`

export async function bundle(file) {
  const dir = mkdtempSync(join(tmpdir(), 'clatter-react-bundle-'))
  const outfile = join(dir, 'bundle.mjs')
  try {
    await build({
      stdin: { contents: ENTRY, resolveDir: CLIENTS },
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      mainFields: ['module', 'main'],
      alias: { [RAPIER]: file },
      define: { 'process.env.NODE_ENV': '"development"' },
      banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
      logLevel: 'silent',
    })
    return await import(pathToFileURL(outfile))
  } finally {
    rmSync(dir, { recursive: true })
  }
}
