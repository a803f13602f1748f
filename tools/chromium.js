// Starts the Chromium that is installed on this machine. The browser tests and the benchmark use it.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']

export function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM
  const folders = (process.env.PATH ?? '').split(delimiter)
  const found = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  if (!found) throw new Error('No Chromium on PATH. Install it, or set CHROMIUM to the path of Chromium or Chrome.')
  return found
}

/** A headless Playwright browser. WebGL is drawn in software, so no graphics card is needed. */
export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
    ],
  })
}
