// Runs a module in the installed Firefox. Playwright drives only its own patched Firefox, so the page reports through
// `dump`, which writes to the browser's standard output.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { findProgram } from './find-program.js'
import { serve } from './serve.js'

/** `.ci/run` calls this to see whether to install it. */
export const findFirefox = () => findProgram('Firefox', 'FIREFOX', NAMES)

const NAMES = ['firefox-esr', 'firefox', 'firefox.exe']
const MARK = 'clatter-result:'
const TIME_LIMIT_MS = 300_000

const PREFERENCES = {
  'browser.dom.window.dump.enabled': true,
  'dom.max_script_run_time': 0,
  // The page is at a numeric address. With no names, a new profile cannot call its maker's services.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
}

const pageThatCalls = (call, argument) => `<!doctype html><meta charset="utf-8"><script type="module">
  const report = (outcome) => dump('\\n${MARK}' + JSON.stringify(outcome) + '\\n')
  Promise.resolve(${JSON.stringify(argument)})
    .then(${call})
    .then((value) => report({ value }), (error) => report({ error: error + '\\n' + error.stack }))
</script>`

/** As Playwright's `page.evaluate(call, argument)`, on a page beside `files`. Both ways, values travel as JSON. */
export async function evaluateInFirefox(files, call, argument = null, headers = {}) {
  const program = findFirefox()
  const server = await serve({ files: { ...files, '/index.html': pageThatCalls(call, argument) }, headers })
  const profile = mkdtempSync(join(tmpdir(), 'clatter-firefox-'))
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`)
  writeFileSync(join(profile, 'user.js'), lines.join(''))

  const firefox = spawn(program, ['--headless', '--no-remote', '--profile', profile, server.url], {
    env: { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIME_LIMIT_MS,
  })
  let complaints = ''
  firefox.stderr.on('data', (text) => (complaints += text))
  const closed = once(firefox, 'close').catch((error) => (complaints += error.message))
  try {
    for await (const line of createInterface({ input: firefox.stdout })) {
      if (!line.startsWith(MARK)) continue
      const { value, error } = JSON.parse(line.slice(MARK.length))
      if (error) throw new Error(`In Firefox: ${error}`)
      return value
    }
    await closed
    throw new Error(`Firefox ended, or ran out of time, without a result.\n${complaints}`)
  } finally {
    firefox.kill()
    firefox.stdout.resume()
    await closed
    server.close()
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
  }
}
