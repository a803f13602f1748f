// Writes AssemblyScript's declarations for the type checker, with v128 as a number so that its operators are accepted.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'

const source = new URL('../../node_modules/assemblyscript/std/assembly/index.d.ts', import.meta.url)
const folder = new URL('../../node_modules/.cache/kernel-types/', import.meta.url)
mkdirSync(folder, { recursive: true })
writeFileSync(
  new URL('index.d.ts', folder),
  readFileSync(source, 'utf8').replace('type v128 = object', 'type v128 = number'),
)
