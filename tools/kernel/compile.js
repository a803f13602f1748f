// Compiles AssemblyScript with the kernel's settings.
import { existsSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import asc from 'assemblyscript/asc'
import { ROOT } from '../package/entries.js'
import { assembleWithPooledConstants, POOL_END } from './pool-constants.js'
import { refuseLooseData } from './regions.js'
import { KernelTransform } from './transform.js'

/** A module of its own, which runs once and holds no world. */
const UNPACKER = 'kernel/unpack'

/** Without threads, and with. */
const ENTRIES = ['kernel/index.ts', 'kernel/pipeline/jobs/index.ts']
const SHARED_MEMORY = ' --enable threads --importMemory --sharedMemory --maximumMemory 32767'

/** It is the same with threads and without, so that a world can move between them. A checked build has text below it. */
const WORLD_START = { release: 16 << 10, checked: 40 << 10 }

// Arithmetic operators on v128 act on four f32 lanes. They have to be declared on the compiler's own wrapper class.
const binary = (sign, name) =>
  `@inline @operator("${sign}") static ${name}(a: v128, b: v128): v128 { return f32x4.${name}(a, b) }`
asc.libraryFiles.vector = `@final @unmanaged export abstract class V128 {
  ${[binary('+', 'add'), binary('-', 'sub'), binary('*', 'mul'), binary('/', 'div')].join('\n')}
  @inline @operator.prefix("-") static neg(a: v128): v128 { return f32x4.neg(a) }
}`

/**
 * Points the import `dimension` at its folder. `field!: Type` is for the type checker: here it would add a null check
 * to every read.
 */
function readSource(path, dimension) {
  const file = path.replaceAll('\\', '/')
  if (!existsSync(join(ROOT, file))) return null
  const text = readFileSync(join(ROOT, file), 'utf8')
  if (!file.startsWith(UNPACKER)) refuseLooseData(file, text)
  const target = posix.relative(posix.dirname(file), `kernel/${dimension}d/dimension`)
  return text.replaceAll('!: ', ': ').replaceAll("from 'dimension'", `from './${target}'`)
}

/**
 * Returns the module's bytes, the layout of its records and the bounds of its regions. `entry` is for a module other than
 * the kernel, and is relative to the project's root. A `checked` build keeps assertions and function names. One that
 * `hasThreads` imports a shared `env.memory` and `host.contextOffset`, so that several instances can work on one world.
 * Instantiating it writes the constants again, and nothing else.
 */
export async function compileKernel({ dimension, checked, hasThreads = false, names = false, entry }) {
  const worldStart = entry ? 0 : WORLD_START[checked ? 'checked' : 'release']
  const transform = new KernelTransform({ hasThreads, worldStart })
  const abort = entry ? '' : 'kernel/base/host/abort'
  const flags = `--runtime stub --enable simd --disableWarning 112 --use abort=${abort} --memoryBase ${POOL_END}`
  const level = checked ? '-O1 --debug -o out.wasm' : '-O3 --noAssert -t out.wast'
  // With 0, the compiler gives the module as many pages as its data takes.
  const kernelPages = checked ? 2 : 1
  const memory = `--initialMemory ${entry ? 0 : kernelPages}${hasThreads ? SHARED_MEMORY : ''}`
  let output
  const { error, stderr } = await asc.main(
    [entry ?? ENTRIES[+hasThreads], ...`${flags} ${level} ${memory}`.split(' ')],
    {
      transforms: [transform],
      readFile: (file) => readSource(file, dimension),
      writeFile: (_file, contents) => void (output = contents),
    },
  )
  if (error) throw new Error(`The ${dimension}D kernel does not compile:\n${stderr}`, { cause: error })
  return {
    bytes: checked ? output : assembleWithPooledConstants(output, names),
    records: transform.records,
    bounds: transform.bounds,
  }
}
