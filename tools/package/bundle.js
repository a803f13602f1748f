// Bundles the entry points as ES modules, as CommonJS and as scripts.
import { join, normalize } from 'node:path'
import { build } from 'rolldown'
import { ROOT, write } from './entries.js'

const INPUT = {
  cwd: ROOT,
  tsconfig: join(ROOT, 'tsconfig.json'),
  platform: 'neutral',
  // The first edition with #private fields. Below it they become WeakMaps, which are far slower.
  transform: { target: 'es2022' },
  checks: { pluginTimings: false },
}

// `require` returns the default export itself, as it does for matter-js, so that what a plugin adds is seen by all.
const EXPORT_THE_DEFAULT = `
for (const key of ['__esModule', ...Object.keys(exports)]) {
  if (!(key in exports.default)) Object.defineProperty(exports.default, key, { value: exports[key] });
}
module.exports = exports.default;`

/** `sources` is text to use in place of files' own, by path. */
const readFrom = (sources) => ({ name: 'sources', load: (id) => sources?.get(normalize(id)) })

/** Names a shared chunk after the most specific engine folder in it. */
function chunkName({ name, moduleIds }) {
  if (/^kernel-[23]d$/.test(name)) return `shared/${name}.js`
  const holds = (folder) => moduleIds.some((id) => id.replaceAll('\\', '/').includes(`/src/${folder}/`))
  return `shared/${['3d', '2d', 'core', 'draw'].find(holds) ?? 'helpers'}.js`
}

/** Code used by several entries goes in shared chunks, so a class is the same object whichever entry exports it. */
export async function bundleModules(entries, format, dir, sources) {
  const exportsItsDefault = (chunk) => format === 'cjs' && chunk.isEntry && chunk.exports.includes('default')
  await build({
    ...INPUT,
    plugins: [readFrom(sources)],
    input: Object.fromEntries(entries.map(({ name, source }) => [name, source])),
    external: ['three'],
    write: dir !== undefined,
    output: {
      dir,
      format,
      exports: 'named',
      keepNames: true,
      comments: { jsdoc: false },
      minifyInternalExports: false,
      chunkFileNames: chunkName,
      // On its own, a kernel's text comes first in a user's bundle. In the middle it would keep gzip from seeing the repeats in the code around it.
      codeSplitting: { groups: [{ name: (id) => id.match(/kernel-[23]d(?=\.ts$)/)?.[0] }] },
      footer: (chunk) => (exportsItsDefault(chunk) ? EXPORT_THE_DEFAULT : ''),
    },
  })
  if (format === 'cjs') write(join(dir, 'package.json'), { type: 'commonjs', sideEffects: false })
}

/** One minified file that defines one global. */
export async function bundleScript({ name, source, global, hasDefault }, dir, sources) {
  await build({
    ...INPUT,
    plugins: [readFrom(sources)],
    input: source,
    output: {
      file: join(dir, `${name}.js`),
      format: 'iife',
      name: global,
      exports: 'named',
      keepNames: true,
      minify: { mangle: { keepNames: { class: true, function: false } } },
      postFooter: hasDefault ? `${global}=${global}.default;` : '',
    },
  })
}
