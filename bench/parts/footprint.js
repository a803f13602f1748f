// The gzipped download, and the time from import to the end of the first step of the "small" scene.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { buildSync } from 'esbuild'
import { launchOrThrow } from '../lib/launch.js'
import { median, printRows } from '../lib/util.js'

/** The whole entry point as one minified module, with nothing shaken out, and with the exports of any other files. */
export function bundle(engine, others = []) {
  const file = engine.browser ? join(engine.dir, engine.browser) : engine.file
  const contents = [file, ...others].map((each) => `export * from ${JSON.stringify(each)}`).join('\n')
  return buildSync({
    ...(others.length > 0 ? { stdin: { contents, resolveDir: engine.dir } } : { entryPoints: [file] }),
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    legalComments: 'none',
    logLevel: 'error',
    external: ['node:*', 'module', 'fs', 'path', 'url', 'worker_threads'],
  }).outputFiles[0].text
}

const kilobytes = (contents) => gzipSync(contents, { level: 9 }).length / 1000

export function footprint(settings) {
  const engines = settings.engines(() => true)
  const starts = engines.map(() => [])
  // A start is short and noisy, so it gets more repeats than a scene does.
  for (let repeat = 0; repeat < 2 * settings.repeats - 1; repeat++) {
    engines.forEach((engine, i) => {
      const run = launchOrThrow({ ...settings.job, engine, scene: 'small', scale: 1, frameLimit: 1 })
      starts[i].push(run.loadMs + run.buildMs + run.frameMs[0])
    })
  }
  const rows = engines.map((engine, i) => ({
    engine: engine.name,
    version: engine.version,
    gzipKilobytes:
      kilobytes(bundle(engine)) + (engine.wasm ? kilobytes(readFileSync(join(engine.dir, engine.wasm))) : 0),
    firstStepMs: median(starts[i]),
  }))
  return { rows: printRows(rows) }
}
