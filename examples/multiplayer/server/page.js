// Serves the page. It is bundled as the server starts, so the two have the same engine and the same rules.
import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const pathOf = (file) => fileURLToPath(new URL(`../page/${file}`, import.meta.url))

/** A request listener for `node:http`. */
export async function createPageListener() {
  const { outputFiles } = await build({
    entryPoints: [pathOf('main.js')],
    bundle: true,
    format: 'esm',
    write: false,
    // Or a tsconfig.json in a folder above could send the page to another copy of the engine than the server's.
    tsconfigRaw: {},
  })
  const files = new Map([
    ['/', { type: 'text/html', body: await readFile(pathOf('index.html')) }],
    ['/main.js', { type: 'text/javascript', body: outputFiles[0].contents }],
  ])
  return (request, response) => {
    const file = files.get(request.url.split('?')[0])
    if (!file) return response.writeHead(404).end()
    response.writeHead(200, { 'content-type': `${file.type}; charset=utf-8`, 'cache-control': 'no-cache' })
    response.end(file.body)
  }
}
