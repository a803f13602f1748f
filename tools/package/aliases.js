// Tiny packages with the originals' names and versions that forward to the drop-ins. Installed in place of the originals,
// they switch every package that imports those names.
import { join } from 'node:path'
import { write } from './entries.js'

export function writeAlias({ name, replaces, hasDefault, requireGivesDefault }, dir) {
  const target = `clatter-physics/${name}`
  const forward = `export * from '${target}'\n${hasDefault ? `export { default } from '${target}'\n` : ''}`
  const files = {
    'package.json': {
      name: replaces.name,
      version: replaces.version,
      description: `Forwards to ${target}`,
      license: 'MIT',
      private: true,
      // With no `exports`, import and require get the same copy in every version of Node.
      main: './index.js',
      // A bundler would take the ES module for `require` too, where a plugin expects the default export itself.
      module: requireGivesDefault ? undefined : './index.mjs',
      types: './index.d.ts',
      // Optional, or npm would look for it in the registry.
      peerDependencies: { 'clatter-physics': '*' },
      peerDependenciesMeta: { 'clatter-physics': { optional: true } },
    },
    ...(requireGivesDefault ? {} : { 'index.mjs': forward }),
    'index.js': `module.exports = require('${target}')\n`,
    'index.d.ts': forward,
  }
  for (const file of replaces.typeFiles ?? []) files[`${file}.d.ts`] = `export * from '${target}'\n`
  for (const [file, contents] of Object.entries(files)) write(join(dir, replaces.name, file), contents)
}
