// Starts the installed Chromium. The browser tests and the benchmark use it.
import { chromium } from 'playwright-core'
import { findProgram } from './find-program.js'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']

/** `.ci/run` calls this to see whether to install it. */
export const findChromium = () => findProgram('Chromium or Chrome', 'CHROMIUM', NAMES)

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
