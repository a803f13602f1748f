// Location of this folder's own third-party packages, and the two modules to compare.
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { options, productFile } from '../../lib/env.js'

export const CLIENTS = fileURLToPath(new URL('..', import.meta.url))
export const RAPIER = '@dimforge/rapier3d-compat'
export const clientPath = (...parts) => join(CLIENTS, 'node_modules', ...parts)
export const ORIGINAL = clientPath(RAPIER, 'rapier.mjs')

/** The command line's settings. `file` is the module under test. */
export function rapierOptions() {
  const settings = options({ modes: ['reference'], needs: ORIGINAL })
  return { ...settings, file: settings.product ? productFile('rapier3d', settings.product) : ORIGINAL }
}

/** Rapier 0.19's `init` warns about its own call to its loader. */
export const isLoaderWarning = (text) => /deprecated parameters for the initialization/.test(text)

async function initialised(url) {
  const { warn } = console
  console.warn = (...words) => isLoaderWarning(words[0]) || warn(...words)
  try {
    const namespace = await import(url)
    await namespace.init()
    return namespace
  } finally {
    console.warn = warn
  }
}

/** A private copy of Rapier, which nothing that the module under test does can alter. */
export const original = () => initialised(`${pathToFileURL(ORIGINAL)}?original`)

export const underTest = ({ file }) => initialised(pathToFileURL(file))
