// Divides the sources among the files of the module builds.
//
// A user's bundler keeps or drops a file of ours whole, unless it can prove that each statement in it has no effect, and
// the engine's classes defeat that proof. So the maths has files of its own, and the entry points that export it only
// forward. There are no more files than that takes, since each one adds to the time of an import in Node.
import { ENTRIES } from './entries.js'

/** What a program may use without paying for the engine. */
const MATHS = /\/src\/([23]d)\/maths\/(vec[23]|quaternion|mat3|transform)\.ts$/
const KERNEL = /(kernel-[23]d|unpacker)(?=\.ts$)/

/** Each imports only from those before it. */
const CHUNKS = 'kernel-2d kernel-3d unpacker maths maths-2d maths-3d base base-3d core 2d 3d cannon matter'.split(' ')

const slashed = (path) => path.replaceAll('\\', '/')

/** The file itself, and all that import it, however indirectly. */
function usersOf(id, graph) {
  const users = new Set([id])
  for (const user of users) for (const importer of graph.getModuleInfo(user)?.importers ?? []) users.add(importer)
  return [...users].map(slashed)
}

/** Undefined leaves it to the bundler: in its entry point's file, or in a shared one. */
function chunkOf(id, graph) {
  // On its own, a kernel's text can come first in a user's bundle: see `kernelFirst` in bundle.js.
  if (KERNEL.test(id)) return id.match(KERNEL)[0]

  const users = usersOf(id, graph)
  const maths = new Set(users.flatMap((user) => user.match(MATHS)?.[1] ?? []))
  const entries = ENTRIES.filter(({ source }) => users.includes(slashed(source)))
  const dimensions = new Set(entries.flatMap(({ dimension }) => dimension ?? ['2d', '3d']))
  const [dimension] = dimensions
  if (maths.size > 0) return dimensions.size > 1 ? 'maths' : `maths-${dimension}`
  if (entries.map(({ name }) => name).join() === 'matter,phaser') return 'matter'
  if (!entries.some(({ exportsMaths }) => exportsMaths)) return undefined
  if (entries.length === 1) return entries[0].name
  // Rapier's API has no use for the engine's own World, with its saving, vehicles and characters.
  if (entries.some(({ name }) => name === 'rapier3d')) return dimensions.size > 1 ? 'base' : 'base-3d'
  return dimensions.size > 1 ? 'core' : dimension
}

/** For rolldown's `codeSplitting`. A group takes in whatever it imports that no earlier group has. */
export const chunkGroups = CHUNKS.map((chunk, index) => ({
  name: (id, graph) => (chunkOf(id, graph) === chunk ? chunk : undefined),
  debugName: chunk,
  priority: CHUNKS.length - index,
}))
