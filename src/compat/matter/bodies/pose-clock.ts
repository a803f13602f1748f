// Tells whether any body may have moved since some moment, which is quicker than asking one body for its pose.
import { sharedEdits } from '../../../core/shared-edits'

/** One engine's listener may update another. */
let updatesUnderWay = 0

/** A stamp for the present poses. During an update they change without a write, so it is one that is never current. */
export const poseStamp = (): number => (updatesUnderWay > 0 ? NaN : sharedEdits.poses)

export const isCurrent = (stamp: number): boolean => stamp === sharedEdits.poses

/**
 * Takes back what a write has done to the clock since `poseStamp` gave this, so that what is known of other bodies lasts.
 * The caller sees to the one body that it moved.
 */
export function rewindTo(stamp: number): void {
  if (updatesUnderWay === 0) sharedEdits.poses = stamp
}

/** Runs something that moves bodies without writing to them. */
export function whileBodiesMove(move: () => void): void {
  sharedEdits.poses++
  updatesUnderWay++
  try {
    move()
  } finally {
    updatesUnderWay--
  }
}
