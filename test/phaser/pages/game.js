// A Phaser game whose frames are stepped by hand.
/* global Phaser */

/** A figure that may differ by 10%, or by `floor` if that is more. */
export const near = (value, floor = 3) => ({ value, floor })

export function paint(scene, key, width, height, ...colours) {
  const texture = scene.textures.createCanvas(key, width * colours.length, height)
  colours.forEach((colour, i) => {
    Object.assign(texture.context, { fillStyle: colour, strokeStyle: '#0006' })
    texture.context.fillRect(i * width, 0, width, height)
    texture.context.strokeRect(i * width, 0, width, height)
  })
  texture.refresh()
}

/** Resolves once the scene has been created. `step` runs frames unseen, each after `each`. `draw` runs and shows one. */
export async function startGame({ matter = {}, scene = {} } = {}) {
  const game = await new Promise((postBoot) => {
    new Phaser.Game({
      ...{
        type: Phaser.CANVAS,
        width: 800,
        height: 480,
        backgroundColor: '#bde',
        banner: false,
        audio: { noAudio: true },
      },
      physics: { default: 'matter', matter },
      scene,
      callbacks: { preBoot: ({ loop }) => (loop.start = () => {}), postBoot },
    })
  })
  let time = 0
  const step = (frames = 1, each = () => {}, delta = 1000 / 60) => {
    for (let frame = 0; frame < frames; frame++) {
      each(frame)
      game.headlessStep((time += delta), delta)
    }
  }
  const draw = () => game.step((time += 1000 / 60), 1000 / 60)
  // Phaser's runner saves up a frame's time before its first update.
  draw()
  const stop = () => {
    game.destroy(true)
    step()
  }
  return { game, scene: game.scene.scenes[0], step, draw, stop }
}
