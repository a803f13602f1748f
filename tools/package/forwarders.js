// What `require` loads. It forwards to the ES modules wherever it can load them, so that a program that imports and a
// plugin that requires share one engine. `imports` in package.json chooses what `#build/…` is:
//
//   in a bundler          dist/esm
//   in Node from 20.19    dist/node, which loads dist/esm
//   elsewhere, as in Jest dist/cjs, a second copy
import { join, posix } from 'node:path'
import { convertToCommonJs } from './bundle.js'
import { write } from './entries.js'

/** Makes `require` return the default export itself, as it does for matter-js, so that all see what a plugin adds. */
const EXPORT_THE_DEFAULT = `
for (const key of ['__esModule', ...Object.keys(exports)]) {
  if (!(key in exports.default)) Object.defineProperty(exports.default, key, { value: exports[key] });
}
module.exports = exports.default;
`

/** Tells code that was compiled to CommonJS that `default` is the default export. */
const MARK_AS_MODULE = `Object.defineProperty(exports, '__esModule', { value: true });\n`

/** Add-ons write to what they require, which a namespace forbids. The names are spelled out for Node to find. */
const forwarder = ({ name, hasDefault, requireGivesDefault }, names) => `'use strict';
const entry = require('#build/${name}');
Object.defineProperty(exports, Symbol.toStringTag, { value: 'Module' });
${names.map((key) => `exports.${key} = entry.${key};`).join('\n')}
${requireGivesDefault ? EXPORT_THE_DEFAULT : hasDefault ? MARK_AS_MODULE : ''}`

function nodeLoader(path) {
  const from = (build) => posix.relative(posix.dirname(`/node/${path}`), `/${build}/${path}.js`)
  return `try {
  module.exports = require('${from('esm')}');
} catch {
  // Node fails, in several ways, to require a module that an import() is still loading. A second copy is better than none.
  module.exports = require('${from('cjs')}');
}
`
}

/** `chunks` describes the files in dist/esm, as `bundleModules` returns them. */
export async function writeForwarders(entries, chunks, dist) {
  const pathOf = (file) => file.replace(/^\.\/|\.js$/g, '')
  for (const path of chunks.map(({ fileName }) => pathOf(fileName)))
    write(join(dist, `node/${path}.cjs`), nodeLoader(path))
  for (const entry of entries) {
    const { fileName, exports } = chunks.find(({ isEntry, name }) => isEntry && name === entry.name)
    const file = join(dist, `require/${entry.name}.cjs`)
    // A program that requires the peer must not be given the peer's ES module as well. The engine is still shared.
    if (entry.hasPeer) {
      await convertToCommonJs(join(dist, 'esm', fileName), file, (id) =>
        id.startsWith('.') ? `#build/${pathOf(id)}` : id,
      )
    } else write(file, forwarder(entry, exports))
  }
}
