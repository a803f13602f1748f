import { describe } from '../validate'

/** `path` leads from the top of the file to the cause, as in `bodies[2].mass`. */
export function fail(path: string, problem: string, Kind = TypeError): never {
  throw new Kind(`Saved world: ${path.length > 200 ? `${path.slice(0, 200)}…` : path || 'the file'}${problem}`)
}

export function expected(path: string, wanted: string, value: unknown, Kind = TypeError): never {
  fail(path, ` must be ${wanted}, got ${describe(value)}.`, Kind)
}

export function pathTo(path: string, key: string | number): string {
  return typeof key === 'number' ? `${path}[${key}]` : path ? `${path}.${key}` : key
}

/**
 * Runs a call of the engine's, which checks its own input, and puts a path in the place of the object that its error
 * names. The error may go on to name one of `fields`. If not, it is about `key`.
 */
export function locate<T>(path: string, fields: object, key: string, call: () => T): T {
  try {
    return call()
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error
    const problem = error.message.replace(/^(Saved world|\w+( \d+)?): /, '')
    const [word] = problem.split(/\W/)
    const Kind = error.constructor as typeof TypeError
    if (key ? word === key : Object.hasOwn(fields, word)) fail(pathTo(path, word), problem.slice(word.length), Kind)
    fail(key ? pathTo(path, key) : path, `: ${problem}`, Kind)
  }
}
