import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Body, Circle, GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase, Vec2 } from 'clatter-physics/2d'
import { add, createWorld, rectangle } from '../../scenes/2d/parts.ts'
import { BIRD_RADIUS, hold, launch, POST_HEIGHT, POST_WIDTH, SLING, slingshot } from '../../scenes/2d/slingshot.ts'
import { advance, TIME_STEP } from '../../scenes/scene.ts'

const CELL = new GridBroadphase().cellSize
const spread = (count, from, to) => Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1))

// The post's near face is at several places within a bucket, on both sides of the origin, and the bird is held close
// enough to be in that bucket too. Both are static at first, so they are no pair until the bird is released.
const LAUNCHES = spread(15, 0.45, 1.15).flatMap((offset, i) =>
  spread(7, 0.05, 0.35).flatMap((gap) =>
    spread(12, 1.5, 18).map((speed) => ({ face: (i - 7) * CELL + offset, height: 0.17 * (i - 7), gap, speed })),
  ),
)

for (const Broadphase of [GridBroadphase, TreeBroadphase, SAPBroadphase, NaiveBroadphase]) {
  test(`none of 1,260 birds released beside a post passes through it, with ${Broadphase.name}`, () => {
    assert.equal(LAUNCHES.length, 1260)
    const missed = LAUNCHES.filter(({ face, height, gap, speed }) => {
      const world = createWorld()
      world.broadphase = new Broadphase()
      const post = add(world, rectangle(POST_WIDTH, POST_HEIGHT), face + POST_WIDTH / 2, height)
      const bird = add(world, new Circle(BIRD_RADIUS), 0, 0, 3)
      hold(bird, new Vec2(face - gap - BIRD_RADIUS, height + 0.5))
      world.step(TIME_STEP)
      if (Broadphase === GridBroadphase) assert.ok(world.broadphase.sharedBuckets(bird, post) > 0)

      let struck = false
      let deepest = -Infinity
      bird.addEventListener('collide', ({ body }) => (struck ||= body === post))
      launch(bird, new Vec2(speed, 0))
      advance({ world }, gap / speed + 0.15, () => (deepest = Math.max(deepest, bird.position.x + BIRD_RADIUS - face)))
      return !struck || deepest > 0.03
    })
    assert.deepEqual(missed, [])
  })
}

test('the towers stand until they are hit', () => {
  const game = slingshot.create()
  advance(game, 5)
  assert.equal(game.toppled(), 0)
  assert.ok(game.posts.every((post) => post.sleepState === Body.SLEEPING))
})

test('a shot topples posts, and the bird returns to the sling', () => {
  const game = slingshot.create()
  advance(game, 2)
  game.autoplay()
  advance(game, 12)
  assert.ok(game.toppled() >= 2, game.report())
  assert.equal(game.bird.type, Body.STATIC)
  assert.deepEqual(game.bird.position.toArray(), SLING.toArray())
})
