import { threadScratch } from './context'

/** What `measureAngle` finds beside the angle. */
@unmanaged
class MeasuredAngle {
  axis!: v128
  /** Of a twist: the angle in 64 bits, which a gear needs after many turns. */
  precise!: f64
}

export const measuredAngle = threadScratch<MeasuredAngle>()
