// What the two dimensions' `blocks.ts` share. A block of the joints' matrix has one row for each axis.
// @inline-all

/** One row's numbers. A block's lie one after another. */
@unmanaged
export class Unknown {
  /** The right-hand side, which substitution turns into the change of impulse. */
  x!: f64
  /** In this substep so far. */
  impulse!: f64
  /** Added to the diagonal. Infinity leaves the row out. */
  compliance!: f64
  /** J v + bias, without the pending impulses. */
  speed!: f64
}

export const UNKNOWN_BYTES: usize = 32

export function unknownAt(unknowns: usize, index: i32): Unknown {
  return changetype<Unknown>(unknowns + <usize>index * UNKNOWN_BYTES)
}

/** The sums of the lanes of a and of b. */
export function sumPairs(a: v128, b: v128): v128 {
  return f64x2.add(v128.shuffle<u64>(a, b, 0, 2), v128.shuffle<u64>(a, b, 1, 3))
}

export function sumPair(a: v128): f64 {
  return f64x2.extract_lane(a, 0) + f64x2.extract_lane(a, 1)
}

/** The pair of 64-bit numbers at an address gains `amount`. */
export function addToPair(address: usize, amount: v128): void {
  v128.store(address, f64x2.add(v128.load(address), amount))
}
