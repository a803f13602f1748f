// The compiler hook of the kernel build: it honours `@inline` tags and reads the layout of the records.
import { DecoratorFlags, ElementKind } from 'assemblyscript'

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

  afterInitialize(program) {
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
}
