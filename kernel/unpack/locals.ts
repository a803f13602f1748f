// A function's local variables, named by how lately each was used. Two copies of an inlined function use different
// variables, but in the same pattern.

const TYPES: i32 = 8
const MAX_LOCALS: i32 = 1024

@unmanaged
export class Local {
  index!: u32
  /** The instruction that made its value. */
  origin!: u32
  /** How often it has been read since it was set, up to 3. */
  reads!: u32
}

const locals = memory.data(offsetof<Local>() * MAX_LOCALS, 4)

/** The variables of one type that the function has used so far. Their addresses follow the record, the latest first. */
@unmanaged
class UsedLocals {
  count!: i32
  /** One more than the index of the last that was new. */
  nextIndex!: u32

  at(place: i32): Local {
    return load<Local>(changetype<usize>(this) + 4 * place, offsetof<UsedLocals>())
  }

  /** Puts a variable first, and moves those that were before `place` back by one. */
  promote(local: Local, place: i32): Local {
    const first = changetype<usize>(this) + offsetof<UsedLocals>()
    for (; place > 0; place--) store<Local>(first + 4 * place, this.at(place - 1))
    store<Local>(first, local)
    return local
  }

  add(index: u32): Local {
    const local = changetype<Local>(locals + offsetof<Local>() * index)
    local.index = index
    local.origin = local.reads = 0
    this.nextIndex = index + 1
    return this.promote(local, this.count++)
  }
}

const USED_BYTES: i32 = offsetof<UsedLocals>() + 4 * MAX_LOCALS
const usedByType = memory.data(USED_BYTES * TYPES, 4)

export function usedLocalsOf(type: i32): UsedLocals {
  return changetype<UsedLocals>(usedByType + USED_BYTES * type)
}

export function forgetLocals(): void {
  for (let type = 0; type < TYPES; type++) usedLocalsOf(type).count = usedLocalsOf(type).nextIndex = 0
}
