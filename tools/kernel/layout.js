// Turns the compiler's view of the kernel's records into TypeScript, so that each record is declared only once.

function recordSource({ name, size, fields }) {
  const members = fields.map((field) => `  /** ${field.type.split('/').at(-1)} */\n  ${field.name} = ${field.offset},`)
  return `export const enum ${name}Field {\n${members.join('\n')}\n  SIZE = ${Math.ceil(size / 16) * 16},\n}\n`
}

/** Byte offsets of the records declared under `folder`, as one `<Record>Field` enum each. */
export function layoutSource(records, folder) {
  return records
    .filter(({ file }) => file.startsWith(folder))
    .map(recordSource)
    .join('\n')
}
