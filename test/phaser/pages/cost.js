// Each workload builds its scene, and returns the work to be timed.
import { paint, startGame } from './game.js'

const repeat = (count, work) => {
  for (let i = 0; i < count; i++) work(i)
}

function addSprites({ matter: { add, world } }, count) {
  world.setBounds(0, -1000, 800, 1480)
  return Array.from({ length: count }, (_, i) => {
    const row = Math.floor(i / 44)
    const shape = i % 3 ? 'rectangle' : 'circle'
    return add.image(20 + 17 * (i % 44) + 5 * (row % 3), 460 - 17 * row, 'box', null, { shape })
  })
}

function addTiles(scene, columns, rows) {
  const data = Array.from({ length: rows }, () => Array(columns).fill(0))
  const map = scene.make.tilemap({ data, tileWidth: 14, tileHeight: 14 })
  const layer = map.createLayer(0, map.addTilesetImage('box'), 0, 480).setCollision(0)
  return () => scene.matter.world.convertTilemapLayer(layer)
}

const updates = ({ matter }, count, each) =>
  repeat(count, (i) => {
    each?.(i)
    matter.step(1000 / 60)
  })

const pile = (count, steps) => (scene) => {
  addSprites(scene, count)
  return () => updates(scene, steps)
}

export const WORKLOADS = {
  'a pile of 1,000 sprites, 240 updates': pile(1000, 240),
  'the same, with a listener for `collisionactive`'(scene) {
    scene.matter.world.on('collisionactive', () => {})
    return pile(1000, 240)(scene)
  },
  'a pile of 100 sprites, 1,200 updates': pile(100, 1200),
  '10 sprites that walk on 2,000 tiles, 600 updates'(scene) {
    addTiles(scene, 200, 10)()
    const sprites = Array.from({ length: 10 }, (_, i) => scene.matter.add.image(100 + 50 * i, 470, 'box').setCircle(7))
    return () => updates(scene, 600, () => sprites.forEach((sprite) => sprite.setVelocityX(2)))
  },
  'making 2,000 sprites': (scene) => () => addSprites(scene, 2000),
  'converting 2,000 tiles': (scene) => addTiles(scene, 200, 10),
}

export async function milliseconds(name) {
  const { scene, stop } = await startGame()
  paint(scene, 'box', 14, 14, '#c93')
  const work = WORKLOADS[name](scene)
  const start = performance.now()
  work()
  const elapsed = performance.now() - start
  stop()
  return elapsed
}
