// Opens pages in real browsers. One Chromium serves all the tests of a file.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { after } from 'node:test'
import { build } from 'esbuild'
import { launchChromium } from '../../tools/chromium.js'
import { evaluateInFirefox } from '../../tools/firefox.js'
import { ROOT } from '../../tools/package/entries.js'
import { serve } from '../../tools/serve.js'

let browser
after(async () => (await browser)?.close())

/**
 * Serves `files` and `folder` (the project, unless given) on localhost, and opens `path` there, or else `url`.
 * Other options go to Playwright's `newContext`. The test fails if the page throws, or logs an error or a warning
 * that does not match `expected`.
 */
export async function openPage(t, { folder = ROOT, files, headers, path = '', url, expected, ...options }) {
  const context = await (await (browser ??= launchChromium())).newContext(options)
  const page = await context.newPage()
  const server = await serve({ folder, files, headers })
  page.setDefaultTimeout(20_000)
  const problems = []
  page.on('pageerror', (error) => problems.push(error.stack))
  page.on('console', (message) => {
    // The software renderer remarks on its own speed whenever pixels are read back.
    if (message.text().includes('GPU stall due to ReadPixels') || expected?.test(message.text())) return
    if (['error', 'warning'].includes(message.type())) problems.push(message.text())
  })
  t.after(async () => {
    // In this order, or a late request for the icon is refused and logged.
    await context.close()
    await server.close()
    assert.deepEqual(problems, [], 'the console is clean')
  })
  await page.goto(url ?? server.url + path)
  return page
}

/** For each browser, a function that calls `call(argument)` in an empty page beside `files`, and gives its result. */
export const BROWSERS = {
  async Chromium(t, files, call, argument) {
    const page = await openPage(t, { files: { ...files, '/index.html': '<!doctype html>' } })
    return page.evaluate(call, argument)
  },
  Firefox: (_t, files, call, argument) => evaluateInFirefox(files, call, argument),
}

/** The text of one ES module that holds a source file and all that it imports. The tsconfig chooses the kernels. */
export async function bundle(file, tsconfig = 'tsconfig.json') {
  const options = { bundle: true, format: 'esm', target: 'es2022', write: false }
  const { outputFiles } = await build({ ...options, entryPoints: [join(ROOT, file)], tsconfig: join(ROOT, tsconfig) })
  return outputFiles[0].text
}
