// An ecctrl character: a dynamic capsule that floats on a spring over a ray or a shape cast.
import { v } from '../lib/maths.js'

/** The character, settled. The test renderer's camera looks along -z, so that is forward. */
async function character({ h, Ecctrl, floor, mount, ref }, props, scenery = [floor()]) {
  const handle = ref()
  const app = await mount([...scenery, h(Ecctrl, { ref: handle, name: 'player', position: [0, 1, 0], ...props })])
  await app.frames(90)
  return {
    handle,
    place: () => app.placeOf('player'),
    async press(input, frames, after) {
      handle.current.setMovement({ forward: false, rightward: false, jump: false, ...input })
      await app.frames(frames, after)
    },
  }
}

const walksAndJumps = (groundDetection) =>
  async function (kit) {
    const { near, holds } = kit
    const { handle, place, press } = await character(kit, { groundDetection })
    near('standing', place(), 0.03)
    holds('on the ground', handle.current.isOnGround)
    await press({ forward: true }, 120)
    near('walked', place(), 0.15)
    near('speed', handle.current.moveSpeed, 0.1)
    await press({}, 60)
    near('stopped', handle.current.moveSpeed, 0.05, 0)
    let [top, framesInAir] = [0, 0]
    function watch() {
      top = Math.max(top, place().y)
      framesInAir += !handle.current.isOnGround
    }
    await press({ jump: true }, 5, watch)
    await press({}, 150, watch)
    near('top of the jump', top, 0.15)
    near('frames in the air', framesInAir, 4)
    near('landed', place().y, 0.03)
    holds('on the ground again', handle.current.isOnGround)
  }

export default {
  'ecctrl: walks and jumps, on a shape cast': walksAndJumps('shapeCast'),
  'ecctrl: walks and jumps, on a ray': walksAndJumps('rayCast'),

  async 'ecctrl: climbs a ramp'(kit) {
    const { body, box, floor, near } = kit
    const ramp = body({ type: 'fixed', position: [0, 0, -1], rotation: [0.3, 0, 0] }, box([6, 0.02, 20]))
    const { handle, place, press } = await character(kit, {}, [floor(), ramp])
    await press({ forward: true }, 150)
    near('place', place(), 0.25)
    near('slope', handle.current.actualSlopeAngle, 0.02, 0.3)
  },

  async 'ecctrl: rides a moving platform'(kit) {
    const { body, box, ref, near, holds } = kit
    const platform = ref()
    const slab = body({ ref: platform, type: 'kinematicPosition', position: [0, -0.5, 0] }, box([6, 1, 6]))
    const { handle, place, press } = await character(kit, {}, [slab])
    await press({}, 120, (frame) => platform.current.setNextKinematicTranslation(v(frame / 60, frame / 300 - 0.5)))
    near('place', place(), 0.15)
    holds('it knows', handle.current.isOnPlatform)
  },
}
