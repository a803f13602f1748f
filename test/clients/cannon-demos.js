// Runs the demos of the cannon 0.6.2 npm package headless, and judges every scene by its outcome.
import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { demoClass, pressForward, withOldNames } from './lib/cannon.js'
import { clientPath, isEntry, read } from './lib/env.js'
import { main } from './lib/outcome.js'
import { build } from './lib/play.js'

export const NOTES = [
  { scenes: /^container: (?!64 )/, reason: 'the same scene with more spheres, and slow on the original' },
]

export function start(lib, page, { file, index }) {
  const [CANNON, titles] = [withOldNames(lib), []]
  CANNON.Demo = demoClass(CANNON, index, titles)
  const scripts = [...read(file).matchAll(/<script(?: src="(js\/[^"]*)")?>([^]*?)<\/script>/g)]
  page.run(scripts.map(([, src, inline]) => (src ? read(join(dirname(file), src)) : inline)).join(';\n'), { CANNON })
  pressForward(page)
  return { titles }
}

export async function scenes() {
  const all = []
  for (const name of readdirSync(clientPath('cannon/demos'))
    .filter((f) => f.endsWith('.html'))
    .sort()) {
    const scene = { api: 'cannon', runner: import.meta.url, file: clientPath('cannon/demos', name), index: 0 }
    const { titles } = (await build(scene)).program
    all.push(...titles.map((title, index) => ({ ...scene, index, name: `${basename(name, '.html')}: ${title}` })))
  }
  return all
}

if (isEntry(import.meta.url)) main(scenes, NOTES)
