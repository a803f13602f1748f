import { MAX_THREADS } from '../bridge/generated/layout'
import { attachCore, CORE, coreOf } from '../core/hidden'
import { checkInteger } from '../core/validate'
import { Crew } from './crew'
import { coreCount } from './platform'

/**
 * Threads for `world.threadPool`. A world gives the same results with any number of them, and any number of worlds may share
 * a pool. Its workers use no CPU between steps, and do not keep Node running.
 */
export class ThreadPool {
  /** @internal */
  declare readonly [CORE]: Crew

  /** @param count From 1 to 64, the caller included. By default, as many as the machine has cores. */
  constructor(count: number = Math.min(coreCount(), MAX_THREADS)) {
    attachCore(this, new Crew(this, checkInteger('ThreadPool', 'count', count, 1, MAX_THREADS)))
  }

  /** The threads that really work, the caller included. It grows as workers start. */
  get count(): number {
    return coreOf(this).count
  }

  /** Why there are fewer threads than were asked for, and what to change. Null while nothing has gone wrong. */
  get reason(): string | null {
    return coreOf(this).reason
  }

  /** Resolves once each worker has started or failed to, and never rejects. Steps need not wait for it. */
  get ready(): Promise<void> {
    return coreOf(this).ready
  }

  /** Ends the workers. Worlds that have this pool go on with one thread. */
  close(): void {
    coreOf(this).close('The pool has been closed.')
  }
}
