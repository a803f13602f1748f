// The instructions so far, for repeats to copy, and as hints at the next: the forms of the last few, and the values that
// they left on the stack. A wrong hint costs bits, and nothing else.

/** An instruction is its form in the low bits, and its operand above them. */
export const FORM_BITS: i32 = 10
export const FORM_MASK: u32 = (1 << FORM_BITS) - 1

const STACK_DEPTH: i32 = 64
/** For each value, the instruction that made it. There is room for reading below the bottom. */
const stack = memory.data(4 * (STACK_DEPTH + 3), 4) + 8
export let depth: i32 = 0

/** The latest is in the low bits. */
let forms: u32 = 0
let end: usize = 0

export function startHistory(address: usize): void {
  end = address
}

/** Up to three. */
export function lastForms(count: i32): u32 {
  return forms & ((1 << (FORM_BITS * count)) - 1)
}

export function instructionAgo(distance: i32): u32 {
  return load<u32>(end - 4 * distance)
}

/** 0 is the top of the stack. */
export function originOf(below: i32): u32 {
  return load<u32>(stack + 4 * (depth - below))
}

export function changeStack(pops: i32, pushes: i32, origin: u32): void {
  depth = max(depth - pops, 0)
  store<u32>(stack + 4 * depth, origin, 4)
  depth = min(depth + pushes, STACK_DEPTH - 1)
}

export function remember(instruction: u32): void {
  store<u32>(end, instruction)
  end += 4
  forms = (forms << FORM_BITS) | (instruction & FORM_MASK)
}
