// Dense ids for the records that the API refers to.
import { worldState } from '../base/context'
import { List } from '../base/list'
import { FIRST_STAND_IN } from '../base/records/codes'
import { Collider } from '../base/records/collider'

/** Addresses by id. A free place holds the next free id, as an odd number. */
@unmanaged
export class Table extends List {
  /** One more than the first free id, or zero. */
  firstFree!: i32
  living!: i32

  add(address: usize): i32 {
    this.living++
    if (!this.firstFree) return this.push<usize>(address)
    const id = this.firstFree - 1
    this.firstFree = this.at<i32>(id) >> 1
    this.set<usize>(id, address)
    return id
  }

  remove(id: i32): void {
    this.living--
    this.set<i32>(id, (this.firstFree << 1) | 1)
    this.firstFree = id + 1
  }

  @inline has(id: i32): bool {
    return !(this.at<i32>(id) & 1)
  }
}

export const bodies = worldState<Table>()
export const colliders = worldState<Table>()
export const joints = worldState<Table>()
export const standIns = worldState<Table>()

/** Bodies that are neither static nor asleep. */
export const awakeBodies = worldState<List>()

/** @inline */
export function colliderWithId(id: i32): Collider {
  return colliders.at<Collider>(id)
}

/** A collider or a stand-in. @inline */
export function queriedWithId(id: i32): Collider {
  return id < FIRST_STAND_IN ? colliderWithId(id) : standIns.at<Collider>(id - FIRST_STAND_IN)
}
