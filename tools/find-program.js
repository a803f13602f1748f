// Finds a program that is installed.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** The path in the environment's `variable`, or else the first of `names` that is on PATH. */
export function findProgram(title, variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = process.env[variable] || candidates.find(existsSync)
  if (!found) throw new Error(`No ${title} on PATH. Install it, or set ${variable} to its path.`)
  return found
}
