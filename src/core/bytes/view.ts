import { refuse } from '../validate'

/** Of what a user gives as bytes. It also takes the buffers of another realm. */
export function viewOfBytes(owner: string, given: unknown): Uint8Array {
  const isView = ArrayBuffer.isView(given)
  if (!isView && !/ArrayBuffer]$/.test(Object.prototype.toString.call(given)))
    refuse(owner, 'bytes', 'a Uint8Array or an ArrayBuffer', given)
  const buffer = isView ? given.buffer : (given as ArrayBuffer)
  if (buffer.byteLength === 0) throw new RangeError(`${owner}: the bytes are empty. Have they been transferred away?`)
  return isView ? new Uint8Array(buffer, given.byteOffset, given.byteLength) : new Uint8Array(buffer)
}
