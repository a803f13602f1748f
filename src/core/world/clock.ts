import { type Restore, saveFields } from '../sync/table'

/** Where a world is in its steps. */
export class Clock {
  /** Unlike `world.stepnumber`, users cannot change it. */
  stepCount = 0
  /** How far the poses to draw are from the present ones towards the previous, from 0 to 1. */
  lag = 0
  /** In `finishing`, only `postStep` listeners are left, so the state is whole. */
  phase: 'idle' | 'stepping' | 'finishing' = 'idle'
  /** Seconds that the calls to `step` in progress will add to `world.time` as they return. */
  timeOwed = 0

  save(): Restore {
    return saveFields<Clock>([this], ['stepCount', 'lag'])
  }
}
