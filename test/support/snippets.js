// Finds the programs in the README and the docs. docs/architecture.md describes how they are marked.
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join, posix } from 'node:path'
import { after } from 'node:test'
import { ROOT, write } from '../../tools/package/entries.js'

const FENCE = /^( *)```(js|ts|javascript|typescript)\b(.*)\n([^]*?)^\1```/gm
/** From the folder in `.cache` where the snippets are run. */
const TO_ROOT = '../..'

/** A block marked `in=src/2d/shapes` is written as a file of that folder, so its relative imports start there. */
function resolveImports(code, marks) {
  const folder = marks.match(/\bin=(\S+)/)?.[1]
  if (!folder) return code
  return code.replace(/ from '(\..*)'/g, (_, path) => ` from '${posix.join(TO_ROOT, folder, path)}'`)
}

/** `expected` lists what the lines marked `// → text` must print, in order. */
export function snippetsOf(page) {
  const markdown = readFileSync(join(ROOT, page), 'utf8')
  const snippets = []
  for (const { 2: language, 3: marks, 4: written, index } of markdown.matchAll(FENCE)) {
    const code = resolveImports(written, marks)
    if (marks.includes('continued')) {
      snippets.at(-1).code += `\n${code}`
      continue
    }
    const line = markdown.slice(0, index).split('\n').length
    const extension = language.startsWith('t') ? 'ts' : 'js'
    const file = `${page.replace(/\W/g, '-')}-${line}.${extension}`
    snippets.push({
      name: `${page}:${line}`,
      file,
      code,
      browser: marks.includes('browser'),
      isSource: /\bin=/.test(marks),
    })
  }
  const expectedOf = (code) => [...code.matchAll(/console\.log\(.*\/\/ → (.*)$/gm)].map(([, text]) => text)
  return snippets.map((snippet) => ({ ...snippet, expected: expectedOf(snippet.code) }))
}

export function allSnippets() {
  const docs = readdirSync(join(ROOT, 'docs')).filter((file) => file.endsWith('.md'))
  return ['README.md', ...docs.map((file) => `docs/${file}`)].flatMap(snippetsOf)
}

/** Writes each as a module, in a folder that goes once the tests have run. */
export function writeSnippets() {
  const folder = join(ROOT, `.cache/snippets-${process.pid}`)
  const snippets = allSnippets()
  for (const { file, code } of snippets) write(join(folder, file), `${code}\nexport {}\n`)
  after(() => rmSync(folder, { recursive: true }))
  return { folder, snippets }
}
