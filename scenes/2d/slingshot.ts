import {
  Body,
  Circle,
  DistanceConstraint,
  DragConstraint,
  GridBroadphase,
  Plane,
  Polygon,
  Vec2,
  type World,
} from 'clatter-physics/2d'
import type { Scene, Stage } from '../scene'
import { add, createWorld, rectangle } from './parts'

export const BIRD_RADIUS = 0.4
export const POST_WIDTH = 0.3
export const POST_HEIGHT = 2
/** Where the bird waits, in metres. */
export const SLING = new Vec2(-6, 2.4)
const LONGEST_PULL = 2.2
/** Launch speed per metre of pull, in 1/s. */
const SLING_RATE = 7.5
const BIRDS = 3

/** It is kept in `world.userData`. A set of posts is a number, with a bit for each. */
interface Score {
  /** Those that have not been shot. */
  birds: number
  /** The posts that a shot has brought down, and those that are out of plumb by any other means. */
  won: number
  spoilt: number
  /** From a launch until the player takes hold of anything but the sling. */
  isFair: boolean
}

export interface Slingshot extends Stage<World> {
  /** One body serves as each bird in turn. */
  bird: Body
  posts: Body[]
  /** Holds the next bird as near to a point as the sling allows. */
  pull(point: Vec2): void
  /** The velocity that the bird would leave with. */
  aim(): Vec2
  release(): void
  letGo(): void
  /** False once the game is won, or the birds are gone. */
  canShoot(): boolean
  birdsLeft(): number
  /** Whether a shot has brought a post down. */
  isWon(post: Body): boolean
}

/** A held bird is static: it stays where it is put, and is not paired with other static bodies. */
export function hold(bird: Body, point: Vec2): void {
  bird.type = Body.STATIC
  bird.position = point
  bird.velocity.set(0, 0)
  bird.angularVelocity = 0
}

/** Changing the type is all it takes. The next step finds every pair that the change makes possible. */
export function launch(bird: Body, velocity: Vec2): void {
  bird.type = Body.DYNAMIC
  bird.velocity = velocity
}

const isLying = (post: Body): boolean => Math.abs(post.angle) > 0.7
const isLeaning = (post: Body): boolean => Math.abs(post.angle) > 0.05
const isOutOfBounds = ({ position: { x, y } }: Body): boolean => Math.abs(x) > 16 || y > 24
const isStill = (body: Body): boolean => body.velocity.length() < 0.05 && Math.abs(body.angularVelocity) < 0.05

function buildTower(world: World, x: number, storeys: number): Body[] {
  const posts = []
  let floor = 0
  for (let storey = 0; storey < storeys; storey++) {
    for (const side of [-0.8, 0.8]) {
      posts.push(add(world, rectangle(POST_WIDTH, POST_HEIGHT), x + side, floor + POST_HEIGHT / 2, 1.6))
    }
    add(world, rectangle(2.3, 0.25), x, floor + POST_HEIGHT + 0.125, 1.4)
    floor += POST_HEIGHT + 0.25
  }
  add(world, new Polygon([new Vec2(-0.75, -0.3), new Vec2(0.75, -0.3), new Vec2(0, 0.6)]), x, floor + 0.3, 0.8)
  return posts
}

function create(): Slingshot {
  const world = createWorld()
  world.broadphase = new GridBroadphase()
  add(world, new Plane(), 0, 0)
  const bird = add(world, new Circle(BIRD_RADIUS), SLING.x, SLING.y, 1.2)
  bird.angularDamping = 0.9
  hold(bird, SLING)
  const posts = [...buildTower(world, 0.5, 1), ...buildTower(world, 5, 2), ...buildTower(world, 10.5, 1)]
  const timber = world.bodies.filter(({ type }) => type === Body.DYNAMIC)

  // A weight swings in the way of high shots.
  const hook = add(world, new Circle(0.1), -1, 8)
  const weight = add(world, new Circle(0.35), 0.5, 6.4, 2)
  weight.allowSleep = false
  world.addConstraint(new DistanceConstraint(hook, weight))

  const score = (): Score => world.userData
  const note = (changes: Partial<Score>): void => void (world.userData = { ...score(), ...changes })
  note({ birds: BIRDS, won: 0, spoilt: 0, isFair: false })
  const setOf = (isIn: (post: Body) => boolean): number =>
    posts.reduce((set, post, i) => set | (Number(isIn(post)) << i), 0)

  const isSpent = (): boolean =>
    bird.type === Body.DYNAMIC &&
    (isOutOfBounds(bird) || (bird.position.y < 1 && bird.velocity.length() < 0.4) || bird.sleepState === Body.SLEEPING)

  world.addEventListener('postStep', () => {
    const before = score()
    const isDragging = world.constraints.some((joint) => joint instanceof DragConstraint)
    const isFair = before.isFair && !isDragging
    const spoilt = setOf(isLeaning) & (isFair ? before.spoilt : ~0)
    note({ isFair, spoilt, won: before.won | (setOf(isLying) & ~spoilt) })
    if (game.canShoot() && isSpent() && !isDragging) hold(bird, SLING)
  })

  function report(): string {
    const { birds } = score()
    const birdsLeft = `${birds} ${birds === 1 ? 'bird' : 'birds'} left`
    const won = posts.filter(game.isWon).length
    const dragged = posts.filter((post) => isLying(post) && !game.isWon(post)).length
    if (won === posts.length) return `All posts down, with ${birdsLeft}. You win!`
    const tally = `${won} of ${posts.length} posts down${dragged ? ` (${dragged} dragged over, not counted)` : ''}`
    if (birds === 0 && isSpent() && timber.every(isStill)) return `${tally}. Out of birds: you lose.`
    return `${tally}, ${birdsLeft}`
  }

  const game: Slingshot = {
    world,
    bird,
    posts,
    report,
    pull(point) {
      if (!game.canShoot()) return
      const stretch = point.vsub(SLING)
      const length = Math.min(stretch.normalize(), LONGEST_PULL)
      const place = SLING.addScaledVector(length, stretch)
      hold(bird, place.set(place.x, Math.max(place.y, BIRD_RADIUS)))
    },
    aim: () => SLING.vsub(bird.position).scale(SLING_RATE),
    release() {
      if (bird.type !== Body.STATIC || game.aim().length() < 1.5) return game.letGo()
      launch(bird, game.aim())
      note({ birds: score().birds - 1, isFair: true })
    },
    letGo() {
      if (bird.type === Body.STATIC) hold(bird, SLING)
    },
    canShoot: () => score().birds > 0 && !posts.every(game.isWon),
    birdsLeft: () => score().birds,
    isWon: (post) => Boolean(score().won & (1 << posts.indexOf(post))),
    autoplay() {
      game.pull(SLING.vadd(new Vec2(-2, -0.6)))
      game.release()
    },
  }
  return game
}

export const slingshot: Scene<Slingshot> = {
  title: 'Slingshot',
  description: 'Pull the bird back and let go. Knock down all the posts with three birds.',
  focus: { x: 2, y: 4.4, width: 22.5, height: 11 },
  create,
}
