// A platformer as Phaser's tutorials build one: a tilemap, a player with a foot sensor, coins and crates.
/* global Phaser */
import { near, paint, startGame } from './game.js'

const TILE = 32
const LEVEL = [
  ...Array(8).fill('#.......................#'),
  '#...................##..#',
  '#.......................#',
  '#.......................#',
  '#......====.............#',
  '#......====.............#',
  '#########################',
  '#########################',
]
const WALK = 3
const JUMP = 9

class Level extends Phaser.Scene {
  keys = { right: false, jump: false }
  counts = { coins: 0, jumps: 0, landings: 0, crateHits: 0, dragStarts: 0, drags: 0, dragEnds: 0 }
  /** How many things the foot sensor touches. */
  underfoot = 0

  create() {
    paint(this, 'tiles', TILE, TILE, '#753', '#5a4')
    paint(this, 'player', 24, 40, '#d33')
    paint(this, 'crate', 40, 40, '#c93')
    paint(this, 'coin', 14, 14, '#fd0')
    const data = LEVEL.map((row) => [...row].map((cell) => '#='.indexOf(cell)))
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE })
    this.matter.world.convertTilemapLayer(map.createLayer(0, map.addTilesetImage('tiles')).setCollision([0, 1]))

    this.createPlayer()
    this.crate = this.matter.add.image(500, 396, 'crate')
    this.crate.setOnCollideWith(this.torso, () => this.counts.crateHits++)
    this.parcel = this.matter.add.image(740, 396, 'crate')
    for (const [x, y] of [
      [120, 396],
      [290, 330],
      [120, 200],
    ]) {
      const coin = this.matter.add.sprite(x, y, 'coin', null, { shape: 'circle', isSensor: true, ignoreGravity: true })
      coin.setOnCollide(() => {
        if (coin.active) this.counts.coins++
        coin.destroy()
      })
    }

    this.matter.add.mouseSpring()
    this.matter.world.on('dragstart', () => this.counts.dragStarts++)
    this.matter.world.on('drag', () => this.counts.drags++)
    this.matter.world.on('dragend', () => this.counts.dragEnds++)
  }

  createPlayer() {
    const { bodies, body } = this.matter
    this.torso = bodies.rectangle(12, 20, 24, 40, { chamfer: { radius: 8 } })
    const foot = bodies.rectangle(12, 41, 12, 4, { isSensor: true })
    const compound = body.create({ parts: [this.torso, foot], friction: 0.05, frictionAir: 0.02 })
    this.player = this.matter.add
      .sprite(0, 0, 'player')
      .setExistingBody(compound)
      .setFixedRotation()
      .setPosition(70, 300)
    const isSolid = ({ bodyA, bodyB }) => bodyA.isSensor !== bodyB.isSensor
    foot.onCollideCallback = (pair) => isSolid(pair) && this.underfoot++ === 0 && this.counts.landings++
    foot.onCollideEndCallback = (pair) => isSolid(pair) && this.underfoot--
  }

  update() {
    if (this.keys.right) this.player.setVelocityX(WALK)
    if (this.keys.jump && this.underfoot > 0) {
      this.player.setVelocityY(-JUMP)
      this.counts.jumps++
    }
  }
}

let scene, step, draw
const figures = {}

/** The number of frames until it holds, or else 300. */
function stepUntil(isDone, each) {
  let frames = 0
  for (; frames < 300 && !isDone(); frames++) step(1, each)
  return frames
}

/** Falls, walks, jumps on to the block, drops off it and shoves the crate. */
export async function playKeys() {
  ;({ scene, step, draw } = await startGame({ scene: Level, matter: { debug: true } }))
  const { player, crate, keys } = scene
  figures.origin = [player.originX, player.originY]
  figures.framesToLand = stepUntil(() => scene.underfoot > 0)
  step(30)
  const floor = player.y
  figures.standsAt = near(416 - floor, 1)

  const start = player.x
  keys.right = true
  step(30)
  figures.walked = near(player.x - start)

  // The key is held for a while, so a sensor that reported late would give a second jump.
  let top = floor
  keys.jump = true
  step(8)
  keys.jump = false
  figures.framesInAir = near(
    8 +
      stepUntil(
        () => scene.underfoot > 0,
        () => (top = Math.min(top, player.y)),
      ),
    2,
  )
  figures.jumpHeight = near(floor - top)
  step(5)
  figures.blockHeight = near(floor - player.y, 1)

  const crateStart = crate.x
  figures.framesToCrate = near(
    stepUntil(() => scene.counts.crateHits > 0),
    2,
  )
  step(45)
  keys.right = false
  step(45)
  figures.shoved = near(crate.x - crateStart)
  figures.crateAngle = near(crate.rotation, 0.05)
}

export const parcelPosition = () => ({ x: scene.parcel.x, y: scene.parcel.y })
export const show = () => draw()
export const frames = (count) => step(count)

export function noteParcel(name, from) {
  figures[name] = { across: near(from.x - scene.parcel.x), up: near(from.y - scene.parcel.y) }
}

export const report = () => ({ ...figures, ...scene.counts, bodies: scene.matter.world.getAllBodies().length })
