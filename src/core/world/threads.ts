import type { Kernel } from '../../bridge/kernel'
import type { Dimension } from '../dimension'

/** What a world needs of a `ThreadPool` from `clatter-physics/threads`. Nothing else will do in its place. */
export interface ThreadPoolLike {
  readonly count: number
  readonly reason: string | null
  readonly ready: Promise<void>
  close(): void
}

/** @internal The core of a pool. Its code is all in `src/threads`, so that only the programs which use it carry it. */
export abstract class Threads {
  constructor(readonly pool: ThreadPoolLike) {}

  /** Does what can be done before a world of this dimension first steps. */
  abstract prepare(dimension: Dimension): void

  /** Before each step: moves the world to memory that the workers share, or back, as is best. */
  abstract place(kernel: Kernel, dimension: Dimension, awakeBodies: number): void
}
