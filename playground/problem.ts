// The banner that says what has gone wrong.
import { find, setText } from './dom'

/** An error's message follows the first sentence. */
export function showProblem(sentence: string, error: unknown = ''): void {
  setText('#problem p', `${sentence} ${error instanceof Error ? error.message : error}`.trim())
  find('#problem').hidden = false
}

export function hideProblem(): void {
  find('#problem').hidden = true
}

/** Gives an `import()` that fails a message for people. A browser remembers the failure until the page is reloaded. */
export function download<Module>(module: Promise<Module>): Promise<Module> {
  return module.catch((cause) => {
    throw new Error('Its code could not be downloaded. Check the connection, and reload the page.', { cause })
  })
}

find('#problem button').onclick = hideProblem
