// The rules that the playable levels of both dimensions share. What they remember is in the world, so it can be rewound.
import type { Character as Character2D, World as World2D } from 'clatter-physics/2d'
import type { Character as Character3D } from 'clatter-physics/3d'
import { wayBack } from './rescue'
import { type AnyWorld, type Input, type Stage, TIME_STEP } from './scene'

/** Twice the Earth's, as in most games: a true jump feels floaty. */
export const GRAVITY = 20
const WALK_SPEED = 4.5
const CROUCH_SPEED = 2.2
/** It rises v² / 2g = 1.4 m. */
const JUMP_SPEED = 7.5
/** How far the flag goes up its pole, in metres. */
const HOIST = 1.4
/** Whatever falls below this height is brought back. */
const ABYSS = -7
/** The camera closes this share of its distance in each step, which smooths stairs and crouching. */
const CAMERA_EASE = 0.12

export const COLORS = {
  player: '#ff6b4a',
  ground: '#3d7564',
  stone: '#7385a3',
  steep: '#b5485d',
  moving: '#6ea8fe',
  wood: '#c08a55',
  roof: '#8f7ac9',
  coin: '#ffd84d',
  flag: '#f2f5f9',
}

type BodyOf<World extends AnyWorld> = World['bodies'][number]

export interface Pieces<World extends AnyWorld> {
  world: World
  player: BodyOf<World>
  /** Standing on one of these bodies makes its point the one that the player comes back to. */
  checkpoints: Map<BodyOf<World>, BodyOf<World>['position']>
  /** A body with no shape, at that point. */
  home: BodyOf<World>
  /** A body with no shape, for the camera to follow. */
  eye: BodyOf<World>
  /** Where the camera would like to look. */
  lookAt(): BodyOf<World>['position']
  crates: BodyOf<World>[]
  /** Sensors. One that is taken leaves the world. */
  coins: BodyOf<World>[]
  /** Sensors. Touching either hoists the flag. */
  pole: BodyOf<World>
  flag: BodyOf<World>
}

export interface Level<World extends AnyWorld, Player> extends Stage<World> {
  player: Player
  coins: BodyOf<World>[]
  crates: BodyOf<World>[]
  control(input: Input): void
}

/** Goes from 0 to 1 and back once in a period, and waits at each end. It is for the coming step. */
export function shuttle({ time }: AnyWorld, period: number): number {
  const there = 1 - Math.abs(2 * (((time + TIME_STEP) / period) % 1) - 1)
  const t = Math.min(1, Math.max(0, 1.5 * there - 0.25))
  return t * t * (3 - 2 * t)
}

/** Walks, crouches and jumps. */
export function steer<Player extends Character2D | Character3D>(
  anyPlayer: Player,
  shapes: Record<'standing' | 'crouching', Player['shapes'][number]>,
  { x, z, jump, crouch }: Input,
): void {
  // What it uses of a character is the same in both dimensions.
  const player = anyPlayer as Character3D
  const { standing, crouching } = shapes as Record<string, Character3D['shapes'][number]>
  const isCrouching = (): boolean => player.shape!.boundingSphereRadius < standing.boundingSphereRadius
  // Under a roof there is no room to stand, so it stays down.
  if (crouch !== isCrouching()) player.setShape(crouch ? crouching : standing)
  // Two keys at once are no faster than one.
  const speed = (isCrouching() ? CROUCH_SPEED : WALK_SPEED) / Math.max(1, Math.sqrt(x * x + z * z))
  player.walkVelocity.set(x * speed, 0, z * speed)
  if (jump && player.isGrounded) player.jump(JUMP_SPEED)
}

/** Adds the listeners that make a game of the pieces, and returns its report. */
export function addRules<World extends AnyWorld>(pieces: Pieces<World>): () => string {
  // What it uses of a world is the same in both dimensions.
  const { world, checkpoints, home, eye, lookAt, crates, coins, pole, flag } = pieces as unknown as Pieces<World2D>
  const player = pieces.player as Character2D
  const lowered = flag.position.y
  const waysBack = new Map([player, ...crates].map((body) => [body, wayBack(body)]))
  eye.position = lookAt()
  world.userData = { wasCarried: false }

  world.addEventListener('sensorEnter', ({ sensor, body }) => {
    if (body !== player) return
    if (sensor === pole || sensor === flag) flag.position.y = lowered + HOIST
    else if (coins.includes(sensor)) world.removeBody(sensor)
  })

  world.addEventListener('postStep', () => {
    // Its only joints are drags.
    if (world.constraints.some(({ bodyB }) => bodyB === player))
      world.userData = { ...world.userData, wasCarried: true }
    const checkpoint = player.groundBody && checkpoints.get(player.groundBody)
    if (checkpoint) home.position = checkpoint
    for (const [body, bringBack] of waysBack)
      if (body.position.y < ABYSS) bringBack(body === player ? home.position : undefined)
    eye.position = eye.position.addScaledVector(CAMERA_EASE, lookAt().vsub(eye.position))
  })

  return () => {
    const score = `${coins.filter((coin) => coin.world === null).length} of ${coins.length} coins`
    if (flag.position.y < lowered + HOIST / 2) return score
    return world.userData.wasCarried
      ? 'You were carried to the flag. Now try it on foot.'
      : `You reached the flag with ${score}!`
  }
}
