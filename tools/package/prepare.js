// What the package is made from: its types, and sources and kernels with short names for whatever those leave out.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import binaryen from 'assemblyscript/binaryen'
import { packKernel } from '../kernel/pack.js'
import { ROOT } from './entries.js'
import { shortenNames } from './short-names.js'
import { compileTypes } from './types.js'

const KERNELS = ['kernel-2d', 'kernel-3d']
const { BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, SIMD128 } = binaryen.Features
const generated = (file) => join(ROOT, 'src/bridge/generated', file)
const exportsOf = (bytes) => WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => name)

function renameExports(bytes, names) {
  const module = binaryen.readBinary(bytes)
  module.setFeatures(BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt | SIMD128)
  for (const name of exportsOf(bytes).filter((name) => names.has(name))) {
    module.addFunctionExport(binaryen.getExportInfo(module.getExport(name)).value, names.get(name))
    module.removeExport(name)
  }
  return module.emitBinary()
}

/** Returns `types`, `sources` (text by path) and `kernels` (bytes by file name). */
export function prepare(entries) {
  const types = compileTypes(entries)
  const compiled = KERNELS.map((name) => readFileSync(generated(`${name}.wasm`)))
  const { names, sources } = shortenNames(entries, types, compiled.flatMap(exportsOf))
  const kernels = new Map()
  KERNELS.forEach((name, index) => {
    const bytes = renameExports(compiled[index], names)
    kernels.set(`${name}.wasm`, bytes)
    sources.set(generated(`${name}.ts`), `export const KERNEL = ${JSON.stringify(packKernel(bytes))}`)
  })
  return { types, sources, kernels }
}
