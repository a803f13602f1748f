import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import ts from 'typescript'
import { ENTRIES, ROOT } from '../../tools/package/entries.js'
import { compileTypes, writeTypes } from '../../tools/package/types.js'
import { writeSnippets } from '../support/snippets.js'

const { folder, snippets } = writeSnippets()

test('every snippet compiles: a program against the published types, and a source file against the sources', () => {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile)
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT)
  const errorsIn = (chosen, overrides) => {
    const files = chosen.map(({ file }) => join(folder, file))
    const program = ts.createProgram(files, { ...options, noUnusedLocals: false, types: ['node'], ...overrides })
    return files.flatMap((file) => {
      const source = program.getSourceFile(file)
      return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
    })
  }
  const loose = { allowJs: true, checkJs: true, strict: false, noImplicitOverride: false }
  writeTypes(compileTypes(ENTRIES), [join(folder, 'types')])
  const typesOf = (entry) => [`clatter-physics/${entry.name}`, [join(folder, 'types', entry.folder, 'index.d.ts')]]
  const paths = Object.fromEntries(ENTRIES.map(typesOf))
  const programs = (extension) => snippets.filter(({ file, isSource }) => !isSource && file.endsWith(extension))
  const sources = snippets.filter(({ isSource }) => isSource)
  const errors = [
    ...errorsIn(sources, {}),
    ...errorsIn(programs('.ts'), { paths }),
    ...errorsIn(programs('.js'), { paths, ...loose }),
  ]
  if (errors.length) assert.fail(ts.formatDiagnostics(errors, ts.createCompilerHost({})))
})
