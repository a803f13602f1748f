import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { format } from 'node:util'
import { ROOT } from '../../tools/package/entries.js'
import { writeSnippets } from '../support/snippets.js'

const { folder, snippets } = writeSnippets()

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
