import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { after, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { format } from 'node:util'
import ts from 'typescript'
import { ENTRIES, ROOT, write } from '../../tools/package/entries.js'
import { compileTypes, writeTypes } from '../../tools/package/types.js'
import { allSnippets } from '../support/snippets.js'

const folder = join(ROOT, `.cache/snippets-${process.pid}`)
const snippets = allSnippets()
for (const { file, code } of snippets) write(join(folder, file), `${code}\nexport {}\n`)
after(() => rmSync(folder, { recursive: true }))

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

for (const { name, file, expected } of snippets.filter(({ browser }) => !browser)) {
  test(`${name} runs`, async (t) => {
    const printed = []
    t.mock.method(console, 'log', (...values) => printed.push(format(...values)))
    await import(pathToFileURL(join(folder, file)))
    let from = 0
    for (const text of expected) {
      from = printed.indexOf(text, from) + 1
      assert.ok(from > 0, `expected "${text}" among:\n${printed.join('\n')}`)
    }
  })
}

test('every link between pages leads somewhere', () => {
  const docs = readdirSync(join(ROOT, 'docs')).filter((file) => file.endsWith('.md'))
  const broken = [
    'README.md',
    'bench/README.md',
    'examples/multiplayer/README.md',
    'examples/react/README.md',
    ...docs.map((file) => `docs/${file}`),
  ].flatMap((page) => {
    const prose = readFileSync(join(ROOT, page), 'utf8').replace(/```[^]*?```|`.*?`/g, '')
    const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target)
    return targets.filter((target) => !existsSync(join(ROOT, dirname(page), target))).map((to) => `${page} → ${to}`)
  })
  assert.deepEqual(broken, [])
})
