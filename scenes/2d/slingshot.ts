import { Body, Circle, DistanceConstraint, GridBroadphase, Plane, Polygon, Vec2, type World } from 'clatter-physics/2d'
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

export interface Slingshot extends Stage<World> {
  bird: Body
  posts: Body[]
  /** Holds the bird as near to a point as the sling allows. */
  pull(point: Vec2): void
  /** The velocity that the bird would leave with. */
  aim(): Vec2
  release(): void
  toppled(): number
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

export const isToppled = (post: Body): boolean => Math.abs(post.angle) > 0.7

function buildTower(world: World, x: number, storeys: number): Body[] {
  const posts = []
  let floor = 0
  for (let storey = 0; storey < storeys; storey++) {
    for (const side of [-0.8, 0.8]) {
      posts.push(add(world, rectangle(POST_WIDTH, POST_HEIGHT), x + side, floor + POST_HEIGHT / 2, 0.6))
    }
    add(world, rectangle(2.3, 0.25), x, floor + POST_HEIGHT + 0.125, 0.5)
    floor += POST_HEIGHT + 0.25
  }
  add(world, new Polygon([new Vec2(-0.75, -0.3), new Vec2(0.75, -0.3), new Vec2(0, 0.6)]), x, floor + 0.3, 0.3)
  return posts
}

function create(): Slingshot {
  const world = createWorld()
  world.broadphase = new GridBroadphase()
  add(world, new Plane(), 0, 0)
  const bird = add(world, new Circle(BIRD_RADIUS), SLING.x, SLING.y, 1.2)
  bird.angularDamping = 0.9
  hold(bird, SLING)
  const posts = [...buildTower(world, 2, 1), ...buildTower(world, 5, 2), ...buildTower(world, 8, 1)]

  // A weight swings in the way of high shots.
  const hook = add(world, new Circle(0.1), -1, 8)
  const weight = add(world, new Circle(0.35), 0.5, 6.4, 2)
  weight.allowSleep = false
  world.addConstraint(new DistanceConstraint(hook, weight))

  world.addEventListener('postStep', () => {
    const isSpent = Math.abs(bird.position.x) > 16 || (bird.position.y < 1 && bird.velocity.length() < 0.4)
    if (bird.type === Body.DYNAMIC && (isSpent || bird.sleepState === Body.SLEEPING)) hold(bird, SLING)
  })

  const game: Slingshot = {
    world,
    bird,
    posts,
    pull(point) {
      const stretch = point.vsub(SLING)
      const length = Math.min(stretch.normalize(), LONGEST_PULL)
      const place = SLING.addScaledVector(length, stretch)
      hold(bird, place.set(place.x, Math.max(place.y, BIRD_RADIUS)))
    },
    aim: () => SLING.vsub(bird.position).scale(SLING_RATE),
    release: () => (game.aim().length() < 1.5 ? hold(bird, SLING) : launch(bird, game.aim())),
    toppled: () => posts.filter(isToppled).length,
    report: () =>
      game.toppled() === posts.length ? 'All posts down. You win!' : `${game.toppled()} of ${posts.length} posts down`,
    autoplay() {
      game.pull(SLING.vadd(new Vec2(-2, -0.6)))
      game.release()
    },
  }
  return game
}

export const slingshot: Scene<Slingshot> = {
  title: 'Slingshot',
  description: 'Pull the bird back and let go. Knock down all the posts.',
  focus: { x: 0.5, y: 4.4, width: 19.5, height: 11 },
  create,
}
