import highlighter from 'highlight.js/lib/core'
import typescript from 'highlight.js/lib/languages/typescript'
import { find } from '../dom'

highlighter.registerLanguage('typescript', typescript)

const SOURCES = import.meta.glob<string>(['../../scenes/[23]d/*.ts', '../compare/*-programs.ts'], {
  query: '?raw',
  import: 'default',
  eager: true,
})

/** Shows a file, given by its path in the project. */
export function showSource(path: string | undefined): void {
  const text = Object.entries(SOURCES).find(([key]) => path?.endsWith(key.replaceAll('../', '')))?.[1] ?? ''
  find('#source h2').textContent = path ?? 'A saved world has no source.'
  // The highlighter escapes the text that it is given.
  find('#source code').innerHTML = highlighter.highlight(text, { language: 'typescript' }).value
}
