import { Body, type World as World2D } from 'clatter-physics/2d'
import type { World as World3D } from 'clatter-physics/3d'

/** Every scene is stepped by this many seconds. */
export const TIME_STEP = 1 / 60

export type AnyWorld = World2D | World3D

/** What the player wants in one step. */
export interface Input {
  /** The way to walk, along the world's axes. In 2D, where z points at the player, Down gives z = 1. */
  x: number
  z: number
  jump: boolean
  crouch: boolean
}

/** A scene, built and ready to step. All its state is in the world, so restoring a snapshot rewinds the whole scene. */
export interface Stage<World extends AnyWorld = AnyWorld> {
  world: World
  /** What has happened so far, in a few words. */
  report(): string
  /** A body that the camera should keep in view. */
  follow?: World['bodies'][number]
  /** CSS colours, for the bodies that should not have the usual ones. */
  colors?: Map<World['bodies'][number], string>
  /** A scene that has this is played with the keys. Call it before each step. */
  control?(input: Input): void
  /** Makes the player's move, when there is no player. */
  autoplay?(): void
}

/** The part of the plane z = 0 that is worth looking at: its centre and its size. */
export interface Focus {
  x: number
  y: number
  width: number
  height: number
  /** In 3D, the direction from that centre to where the camera starts. */
  towardsCamera?: [number, number, number]
}

export interface Scene<Built extends Stage = Stage> {
  title: string
  description: string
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
