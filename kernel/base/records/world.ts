import { worldState } from '../context'
import { ContactRule } from './collider'

@unmanaged
class World {
  // Written by the API.

  gravity!: v128
  unitsPerMeter!: f32
  /** The length of the step that is about to run. */
  dt!: f64
  substeps!: i32
  iterations!: i32
  tolerance!: f32
  allowSleep!: i32
  /** A `BroadphaseKind`. */
  broadphase!: i32
  cellSize!: f32
  /** The axis that sweep and prune sorts along. */
  sweepAxis!: i32
  /** A `FrictionModel`. */
  frictionModel!: i32
  /** The length of the gravity vector in the friction models other than Coulomb's. */
  frictionGravity!: f32
  /** Slower impacts do not bounce. In the world's units. */
  restitutionThreshold!: f32
  /** An `Original`. */
  original!: i32
  /** Records in order of (first, second), in a block from `allocate`. Record 0 is the default rule, with ids of 0. */
  rules!: ContactRule
  ruleCount!: i32
  /** Whether `EventKind.Begin` and `End` are written. The other kinds always are. */
  reportsContacts!: i32
  /** Checked builds only, for tests: counts down to an allocation that fails. */
  failingAllocation!: i32
  /** Checked builds only, for tests: above zero, it picks another order of work. See `jobs/jobs.ts`. */
  scheduleSeed!: i32

  // For the API to read.

  iterationsUsed!: i32
  /** The summed change of impulse in the last iteration that was measured. */
  residual!: f32
  awakeBodies!: i32
  /** Counts up when a body's contacts were cut short at the limit on pairs. */
  droppedPairs!: i32
  /** Nonzero while edits have left pairs that `findPairs` and `updateContacts` have not seen. */
  contactsOutdated!: i32

  // The kernel's own.

  /** `LINEAR_SLOP`, `CLOSED_SEPARATION` and `SPECULATIVE_MARGIN` in the world's units. */
  slop!: f32
  closed!: f32
  margin!: f32
  /** The step length that the colliders' bounds allow for. */
  boundsDt!: f32
  materialRevision!: i32
  stepCount!: i32
  lastSerial!: i32
  /** Each search for an island marks bodies with a new stamp. */
  lastStamp!: i64
  /** The first stamp of this step's searches for islands to put to sleep. */
  sleepRoundStamp!: i64
  /** Whether no island had most of the constraints when the solver last formed groups. */
  wasWorthSplitting!: bool
  /** Whether any pair has had a sensor. */
  hasSensed!: bool
  /** From `beginPreStep` to the solve. */
  isInPreStep!: bool
  /** Whether the broadphase in force is `BroadphaseKind.User`. */
  proposedByUser!: bool
}

export const world = worldState<World>()
