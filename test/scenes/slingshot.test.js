import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  Body,
  Circle,
  DragConstraint,
  GridBroadphase,
  NaiveBroadphase,
  SAPBroadphase,
  TreeBroadphase,
  Vec2,
} from 'clatter-physics/2d'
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

function shoot(game, x, y) {
  game.pull(SLING.vadd(new Vec2(x, y)))
  game.release()
  advance(game, 10)
}

test('the towers stand until they are hit', () => {
  const game = slingshot.create()
  advance(game, 5)
  assert.equal(game.report(), '0 of 8 posts down, 3 birds left')
  assert.ok(game.posts.every((post) => post.sleepState === Body.SLEEPING))
})

test('a shot topples posts, and the bird returns to the sling', () => {
  const game = slingshot.create()
  advance(game, 2)
  shoot(game, -2.2, 0.2)
  assert.match(game.report(), /^[1-7] of 8 posts down, 2 birds left/)
  assert.equal(game.bird.type, Body.STATIC)
  assert.deepEqual(game.bird.position.toArray(), SLING.toArray())
})

test('the game can be won, and lost, and no bird is shot after either', () => {
  const lobs = [
    [-2.1, -0.55],
    [-1.9, -1.1],
    [-2, -0.9],
  ]
  for (const [pulls, ending] of [
    [lobs, /You win/],
    [lobs.map(([x, y]) => [-x, y]), /^0 of 8 posts down. Out of birds: you lose/],
  ]) {
    const game = slingshot.create()
    for (const pull of pulls) shoot(game, ...pull)
    const report = game.report()
    assert.match(report, ending)
    shoot(game, -2.2, 0.2)
    assert.equal(game.report(), report)
  }
})

test('no post counts that a dragged body brings down, even after it has been let go', () => {
  for (const thrown of [(game) => game.posts[1], (game) => game.world.bodies[5], (game) => game.bird]) {
    const game = slingshot.create()
    game.pull(SLING.vadd(new Vec2(0, -0.5)))
    game.release()
    const drag = new DragConstraint(thrown(game))
    game.world.addConstraint(drag)
    drag.target.set(5, 3)
    advance(game, 0.2)
    game.world.removeConstraint(drag)
    advance(game, 6)
    assert.match(game.report(), /^0 of 8 posts down \(\d dragged over, not counted\)/)
  }
})

test('a drag spoils only the posts that it has tipped, however soon the next shot follows', () => {
  const game = slingshot.create()
  const drag = new DragConstraint(game.world.bodies.at(-3))
  game.world.addConstraint(drag)
  drag.target.y += 1
  advance(game, 0.5)
  game.world.removeConstraint(drag)
  shoot(game, -2.2, 0.2)
  assert.match(game.report(), /^[1-7] of 8 posts down, 2 birds left/)
})
