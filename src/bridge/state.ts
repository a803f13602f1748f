// The kernel's state as bytes: see `kernel/pipeline/state`.
import { type Address, StateRefusal } from './exports'
import { Roster } from './generated/layout'
import type { Kernel } from './kernel'

/** All the kernel's records, in an order that any world made from the same scene has too. */
export interface Rosters {
  readonly bodies: readonly Address[]
  readonly colliders: readonly Address[]
  readonly joints: readonly Address[]
}

function writeRosters({ exports, heap }: Kernel, { bodies, colliders, joints }: Rosters): void {
  const write = (kind: number, addresses: readonly Address[]): void => {
    const start = exports.reserveRoster(kind, addresses.length)
    heap.i32.set(addresses, start >> 2)
  }
  write(Roster.Bodies, bodies)
  write(Roster.Colliders, colliders)
  write(Roster.Joints, joints)
}

/** A view on the kernel's memory, which lasts until that is next used. */
export function writeState(kernel: Kernel, rosters: Rosters): Uint8Array {
  writeRosters(kernel, rosters)
  const length = kernel.exports.writeState()
  return kernel.heap.bytes(kernel.exports.reserveState(0), length)
}

/** Says whether the bytes fit. If not, the kernel is fit for nothing. */
export function readState(kernel: Kernel, rosters: Rosters, bytes: Uint8Array): boolean {
  kernel.reserve(2 * bytes.length)
  writeRosters(kernel, rosters)
  const start = kernel.exports.reserveState(bytes.length)
  kernel.heap.bytes(start, bytes.length).set(bytes)
  try {
    kernel.exports.readState(bytes.length)
    return true
  } catch (error) {
    if (error instanceof StateRefusal) return false
    throw error
  }
}
