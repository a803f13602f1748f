// Puts a project's main.js on a page, by each of the real bundlers.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import * as esbuild from 'esbuild'
import * as vite from 'vite'
import webpack from 'webpack'
import { write } from '../../tools/package/entries.js'
import { openPage } from '../browser/support.js'

/** A page whose `console.log` also fills the list `printed`. */
export const html = (body) =>
  `<!doctype html><link rel="icon" href="data:,"><script>printed = []; console.log = (...v) => printed.push(v.join(' '))</script>${body}`
export const MODULE_PAGE = html('<script type="module" src="/main.js"></script>')

export async function assertPrints(page, output) {
  await page.waitForFunction((count) => globalThis.printed.length >= count, output.split('\n').length)
  assert.equal(await page.evaluate('printed.join("\\n")'), output)
}

/** Each returns the minified bundle of `root`/main.js, made with no setting but the aliases, in one file. */
export const BUNDLERS = {
  async esbuild(root, alias) {
    const options = { bundle: true, minify: true, format: 'esm', write: false, logLevel: 'silent' }
    const { outputFiles, warnings } = await esbuild.build({
      ...options,
      absWorkingDir: root,
      entryPoints: ['main.js'],
      alias,
    })
    assert.deepEqual(warnings, [])
    return outputFiles[0].text
  },

  async Vite(root, alias) {
    const build = { write: false, rolldownOptions: { input: join(root, 'main.js'), output: { codeSplitting: false } } }
    const { output } = await vite.build({ root, logLevel: 'error', resolve: { alias }, build })
    return output[0].code
  },

  async webpack(root, alias = {}) {
    const options = { mode: 'production', performance: false, context: root, entry: './main.js', resolve: { alias } }
    const stats = await promisify(webpack)({ ...options, output: { path: join(root, 'webpack'), asyncChunks: false } })
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'))
    return readFileSync(join(root, 'webpack/main.js'), 'utf8')
  },
}

export async function openBundled(t, bundler, root, alias) {
  const files = { '/index.html': MODULE_PAGE, '/main.js': await BUNDLERS[bundler](root, alias) }
  return openPage(t, { folder: root, files })
}

export async function openViteServer(t, root, alias) {
  write(join(root, 'index.html'), MODULE_PAGE)
  const options = { root, logLevel: 'error', resolve: { alias }, optimizeDeps: { force: true } }
  const server = await vite.createServer({ ...options, server: { host: '127.0.0.1' } })
  await server.listen()
  return openPage(t, { url: server.resolvedUrls.local[0] }).finally(() => t.after(() => server.close()))
}
