// Finds the circles in a graph of imports.

/** The most files that may all reach one another, once type imports are counted. */
const LARGEST_CIRCLE = 10

/** The sets of files that all reach one another (strongly connected components), largest first. */
function circlesIn(modules, counts) {
  const imports = new Map(
    modules.map(({ source, dependencies }) => [source, dependencies.filter(counts).map(({ resolved }) => resolved)]),
  )
  const reach = new Map()
  for (const [file, direct] of imports) {
    const reached = new Set(direct)
    for (const other of reached) for (const next of imports.get(other) ?? []) reached.add(next)
    reach.set(file, reached)
  }
  const circles = new Map()
  for (const [file, reached] of reach) {
    const circle = [...reached].filter((other) => reach.get(other)?.has(file)).sort()
    if (circle.length > 0) circles.set(circle[0], circle)
  }
  return [...circles.values()].sort((a, b) => b.length - a.length)
}

const isRunTime = ({ preCompilationOnly }) => !preCompilationOnly

/** Takes dependency-cruiser's `modules`. Returns the circles that are not allowed, each as `{ fault, files }`. */
export function forbiddenCircles(modules) {
  return [
    ...circlesIn(modules, isRunTime).map((files) => ({ fault: 'a circle of run-time imports', files })),
    ...circlesIn(modules, () => true)
      .filter((files) => files.length > LARGEST_CIRCLE)
      .map((files) => ({ fault: `a circle of more than ${LARGEST_CIRCLE} files, counting type imports`, files })),
  ]
}
