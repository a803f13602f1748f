import { test } from 'node:test'
import { build } from 'esbuild'
import { ROOT } from '../../tools/package/entries.js'
import { allSnippets } from '../support/snippets.js'
import { openPage } from './support.js'

const html = '<!doctype html><canvas width="800" height="600"></canvas><script type="module" src="snippet.js"></script>'

/** Whether the page has drawn on some canvas in more than one colour. It must run in the frame that drew. */
function hasPicture() {
  return [...document.querySelectorAll('canvas')].some((canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')
    copy.drawImage(canvas, 0, 0)
    const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer)
    return pixels.some((pixel) => pixel !== pixels[0])
  })
}

for (const { name, code } of allSnippets().filter(({ browser }) => browser)) {
  test(`${name} draws in a page`, async (t) => {
    const { outputFiles } = await build({
      stdin: { contents: code, loader: 'ts', resolveDir: ROOT },
      bundle: true,
      format: 'esm',
      write: false,
    })
    const page = await openPage(t, { files: { '/index.html': html, '/snippet.js': outputFiles[0].text } })
    await page.waitForFunction(hasPicture)
    await page.waitForTimeout(300)
  })
}
