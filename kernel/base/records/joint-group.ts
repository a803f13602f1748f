/** Dynamic bodies that joints connect, and those joints. See `pipeline/solver/direct/`, which lays out the rest of it. */
@unmanaged
export class JointGroup {
  bytes!: usize
  /** The addresses of its bodies. */
  bodies!: usize
  bodyCount!: i32
  mass!: f32
  minMass!: f32
  maxMass!: f32
  /** Its joints' records in the direct solver. A group that is left to iteration has none. */
  ties!: usize
  tieCount!: i32
  /** One for each body, and then one for each end of a joint that is not dynamic. */
  members!: usize
  memberCount!: i32
  /** In the order of elimination. */
  blocks!: usize
  blockCount!: i32
  hasSlots!: bool

  // For one step.

  /** Its place among the terms of the residual. */
  term!: i32
  /** The ends of the chain of blocks that are not left out. */
  firstBlock!: usize
  lastBlock!: usize
  /** Whether contacts act on its bodies. */
  isTouched!: bool
  /** Whether a body has a locked axis, which makes a loop with the ground. */
  hasLocks!: bool
  isFactored!: bool
  /** Whether this substep has solved it. */
  isSolved!: bool
  /** Whether some member has impulses that are not in its velocity yet. */
  hasPending!: bool
}
