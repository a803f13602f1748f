// Opens pages in real Chromium. One browser serves all the tests of a file.
import assert from 'node:assert/strict'
import { after } from 'node:test'
import { launchChromium } from '../../tools/chromium.js'
import { ROOT } from '../../tools/package/entries.js'
import { serve } from '../../tools/serve.js'

let browser
after(async () => (await browser)?.close())

/**
 * Serves `files` and `folder` (the project, unless given) on localhost, and opens `path` there, or else `url`.
 * Other options go to Playwright's `newContext`. The test fails if the page throws, or logs an error or a warning.
 */
export async function openPage(t, { folder = ROOT, files, headers, path = '', url, ...options }) {
  const server = await serve({ folder, files, headers })
  t.after(() => server.close())
  const context = await (await (browser ??= launchChromium())).newContext(options)
  const page = await context.newPage()
  const problems = []
  page.on('pageerror', (error) => problems.push(error.stack))
  page.on('console', (message) => {
    // The software renderer remarks on its own speed whenever pixels are read back.
    if (message.text().includes('GPU stall due to ReadPixels')) return
    if (['error', 'warning'].includes(message.type())) problems.push(message.text())
  })
  t.after(async () => {
    await context.close()
    assert.deepEqual(problems, [], 'the console is clean')
  })
  await page.goto(url ?? server.url + path)
  return page
}
