// The compiler hook of the kernel build: it honours `@inline` tags, reads the layout of the records and places them.
import { DecoratorFlags, ElementKind } from 'assemblyscript'
import binaryen from 'assemblyscript/binaryen'
import { placeRegions } from './regions.js'

const isOurs = (element) => !element.declaration?.range.source.isLibrary

/** A decorator on a free function is not TypeScript, so `@inline` is a doc tag. `@inline-all` covers a whole file. */
function isTaggedInline({ range }) {
  const before = range.source.text.slice(0, range.start).replace(/\s*(export\s*)?$/, '')
  const doc = before.endsWith('*/') ? before.slice(before.lastIndexOf('/**')) : ''
  return range.source.text.includes('@inline-all') || doc.includes('@inline')
}

function fieldsOf(record) {
  const properties = [...record.members.values()].filter((member) => member.kind === ElementKind.PropertyPrototype)
  return properties
    .filter((property) => property.isField)
    .map(({ name, instance }) => ({ name, offset: instance.memoryOffset, type: instance.type.toString() }))
}

export class KernelTransform {
  /** Every record that the kernel declares: its name, file, size in bytes and fields. */
  records = []

  /** The bounds of the regions, by their names in kernel/base/context.ts. */
  bounds = {}

  constructor(placing) {
    this.placing = placing
  }

  afterInitialize(program) {
    this.bounds = placeRegions(program, this.placing)
    for (const element of new Set(program.elementsByName.values())) {
      if (element.kind === ElementKind.FunctionPrototype && isOurs(element) && isTaggedInline(element.declaration)) {
        element.decoratorFlags |= DecoratorFlags.Inline
      } else if (element.kind === ElementKind.ClassPrototype && isOurs(element) && !element.typeParameterNodes) {
        const record = program.resolver.resolveClass(element, null)
        const file = element.declaration.range.source.normalizedPath
        if (record?.members)
          this.records.push({ name: record.name, file, size: record.nextMemoryOffset, fields: fieldsOf(record) })
      }
    }
  }

  /**
   * Nothing lies in the first kilobyte, so the optimiser may fold a small constant into the offset of a load or store.
   */
  afterCompile(module) {
    binaryen.setLowMemoryUnused(true)
    const segments = module.getNumDataSegments()
    if (!segments || !this.placing.worldStart) return
    const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(segments - 1))
    if (offset + data.byteLength > this.placing.worldStart)
      throw new Error('The constants do not fit. Raise WORLD_START.')
  }
}
