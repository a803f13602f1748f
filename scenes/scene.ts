import { Body, type World as World2D } from 'clatter-physics/2d'
import type { World as World3D } from 'clatter-physics/3d'

/** Every scene is stepped by this many seconds. */
export const TIME_STEP = 1 / 60

export type AnyWorld = World2D | World3D
export type AnyBody = AnyWorld['bodies'][number]

/** What the player wants in one step. */
export interface Input {
  /** The way to go, from -1 to 1 along the world's axes. In 2D, where z points at the player, Down gives z = 1. */
  x: number
  z: number
  jump: boolean
  crouch: boolean
}

/**
 * A scene, built and ready to step. All its state is in the world, so it can be rewound and saved. What no body can hold, such
 * as a score, is in `world.userData`: a flat record, which the scene replaces and never edits.
 */
export interface Stage<World extends AnyWorld = AnyWorld> {
  world: World
  /** What has happened so far, in a few words. */
  report(): string
  /** A body that the camera should keep in view. */
  follow?: World['bodies'][number]
  /** CSS colours, for the bodies that should not have the usual ones. */
  colors?: Map<World['bodies'][number], string>
  /** A scene that has this is played with the keys, or a stick on the screen. Call it before each step. */
  control?(input: Input): void
  /** Whether `control` reads `jump` and `crouch`. */
  hasButtons?: boolean
  /** Puts back whatever a pointer had hold of, for when there is no longer a pointer. */
  letGo?(): void
  /** Makes the player's move, when there is no player. */
  autoplay?(): void
}

/** What is worth looking at: its centre and its size. The centre is relative to the body that is followed, if one is. */
export interface Focus {
  x: number
  y: number
  z?: number
  width: number
  height: number
  /** In 3D, the direction from that centre to where the camera starts, as if +y were up. */
  towardsCamera?: [number, number, number]
  /** The direction that is up on the screen, if not +y. */
  up?: [number, number, number]
}

export interface Scene<Built extends Stage = Stage> {
  title: string
  description: string
  /** What the keys do, for those who have them. */
  keys?: string
  focus: Focus
  create(): Built
}

/** Steps a stage for some seconds, calling `watch` after each step. */
export function advance({ world }: Stage, seconds: number, watch?: () => void): void {
  for (let step = Math.round(seconds / TIME_STEP); step > 0; step--) {
    world.step(TIME_STEP)
    watch?.()
  }
}

/** Numbers between two bounds that look random, and are the same on every run. */
export function seededRandom(seed: number): (low: number, high: number) => number {
  return (low, high) => {
    seed = (seed * 48271) % 2147483647
    return low + (seed / 2147483647) * (high - low)
  }
}

/** Such as "12 of 60 bodies awake". */
export function countAwake(world: AnyWorld): string {
  const moving = world.bodies.filter((body) => body.mass > 0)
  const awake = moving.filter((body) => body.sleepState !== Body.SLEEPING)
  return `${awake.length} of ${moving.length} bodies awake`
}
