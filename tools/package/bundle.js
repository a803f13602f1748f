// Bundles the entry points as ES modules, as CommonJS and as scripts.
import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { build } from 'rolldown'
import { chunkGroups } from './chunks.js'
import { ROOT, write } from './entries.js'

/** Keeps the kernels' text out of the source maps: it has no line to stop on, and the package has no file for it. */
const unmappedKernels = {
  name: 'unmapped-kernels',
  load: (id) =>
    /kernel-[23]d(-threads)?\.ts$/.test(id) ? { code: readFileSync(id, 'utf8'), map: { mappings: '' } } : null,
}

/** Rolldown imports its helpers into every chunk. Where none is used, a user's esbuild warns of the import. */
const withoutIdleImports = {
  name: 'without-idle-imports',
  generateBundle(_, files) {
    // The line stays, empty, so that the source map holds.
    for (const chunk of Object.values(files).filter(({ type }) => type === 'chunk')) {
      chunk.code = chunk.code.replace(/^import ".*rolldown-runtime\.js";$/m, '')
    }
  },
}

/**
 * Has each file import first what leads to a kernel, so that its text and then the unpacker's bytes come first in a user's bundle.
 * Gzip codes those differently from JavaScript, and loses up to a kilobyte wherever the two meet.
 */
const kernelFirst = {
  name: 'kernel-first',
  generateBundle(_, files) {
    const leadsToKernel = (file) => /kernel-[23]d/.test(file) || files[file]?.imports.some(leadsToKernel)
    for (const chunk of Object.values(files).filter(({ type }) => type === 'chunk')) {
      const fileOf = (line) => posix.join(chunk.fileName, '..', line.match(/"(.*)"/)[1])
      const rankOf = (line) => (leadsToKernel(fileOf(line)) ? 0 : line.includes('unpacker') ? 1 : 2)
      const reorder = (imports) =>
        imports
          .match(/.*\n/g)
          .sort((a, b) => rankOf(a) - rankOf(b))
          .join('')
      // These lines are in no source map.
      chunk.code = chunk.code.replace(/^(import .*";\n)+/, reorder)
    }
  },
}

const INPUT = {
  cwd: ROOT,
  tsconfig: join(ROOT, 'tsconfig.json'),
  platform: 'neutral',
  // The first edition with #private fields. Below it they become WeakMaps, which are far slower.
  transform: { target: 'es2022' },
  checks: { pluginTimings: false },
  plugins: [unmappedKernels],
}

const OUTPUT = {
  exports: 'named',
  keepNames: true,
  // A script is read in its page's encoding. In GBK or Big5, the last byte of a UTF-8 character can swallow a quote.
  charset: 'ascii',
  // The maps point into `src`, which the package holds once for all of them.
  sourcemap: true,
  sourcemapExcludeSources: true,
  sourcemapIgnoreList: false,
}

/**
 * Code used by several entries goes in shared chunks, so a class is the same object whichever entry exports it.
 * Returns rolldown's description of each file.
 */
export async function bundleModules(entries, format, dir) {
  const { output } = await build({
    ...INPUT,
    input: Object.fromEntries(entries.map(({ name, source }) => [name, source])),
    plugins: [unmappedKernels, kernelFirst, withoutIdleImports],
    external: ['three'],
    output: {
      ...OUTPUT,
      dir,
      format,
      comments: { jsdoc: false },
      minifyInternalExports: false,
      chunkFileNames: 'shared/[name].js',
      codeSplitting: { groups: chunkGroups },
    },
  })
  if (format === 'cjs') write(join(dir, 'package.json'), { type: 'commonjs', sideEffects: false })
  return output.filter(({ type }) => type === 'chunk')
}

/** Turns one built ES module into CommonJS, which requires `rename(id)` for each `id` that the module imports. */
export async function convertToCommonJs(input, file, rename) {
  const built = {
    name: 'built',
    resolveId: (id, importer) => (importer ? { id: rename(id), external: true } : null),
    load: (id) => ({ code: readFileSync(id, 'utf8'), map: readFileSync(`${id}.map`, 'utf8') }),
  }
  await build({ ...INPUT, plugins: [built], input, output: { ...OUTPUT, file, format: 'cjs' } })
}

/** One minified file that defines one global. */
export async function bundleScript({ name, source, global, hasDefault }, dir) {
  await build({
    ...INPUT,
    input: source,
    output: {
      ...OUTPUT,
      file: join(dir, `${name}.js`),
      format: 'iife',
      name: global,
      minify: { mangle: { keepNames: { class: true, function: false } } },
      postFooter: hasDefault ? `${global}=${global}.default;` : '',
    },
  })
}
