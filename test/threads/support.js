import { ThreadPool } from 'clatter-physics/threads'
import { Crew } from '../../src/threads/crew.ts'
import { kernelOf } from '../support/internals.js'
import { DT } from '../support/kit.js'

/** A pool that is ready, that takes on worlds of any size, and that is closed after the test. */
export async function startPool(t, count) {
  const { minAwakeBodies } = Crew
  const pool = new ThreadPool(count)
  Crew.minAwakeBodies = 0
  t.after(() => {
    Crew.minAwakeBodies = minAwakeBodies
    pool.close()
  })
  await pool.ready
  return pool
}

export const isShared = (world) => kernelOf(world).heap.f64.buffer instanceof SharedArrayBuffer

/** Boxes and balls that fall into a heap. */
export function heapOf({ box, ball, add, makeWorld, turned }, count) {
  const world = makeWorld()
  add(world, box(60, 0.5, 60), 0, 0, -0.5)
  for (let i = 0; i < count; i++)
    add(world, i % 3 ? box(0.4) : ball(0.4), 1, 1.2 * (i % 40) - 24, 0.7 + 1.2 * Math.floor(i / 40), turned(i))
  return world
}

/** The hash after so many steps. */
export function hashAfter(world, steps, beforeStep) {
  for (let step = 0; step < steps; step++) {
    beforeStep?.(world, step)
    world.step(DT)
  }
  return world.hash()
}
