import { createHash } from 'node:crypto'
import { UPRIGHT, Y, Z, norm, turn, unit } from './math.js'

/** A stream of random draws that depends on `key` alone. `rand(low, high)` is uniform; the generator is sfc32. */
export function randomStream(key, dim) {
  const digest = createHash('sha256').update(key).digest()
  let [a, b, c, d] = [0, 4, 8, 12].map((at) => digest.readInt32LE(at))

  function rand(low = 0, high = 1) {
    const t = (a + b + d) | 0
    ;[a, b, c, d] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + t) | 0, (d + 1) | 0]
    return low + ((high - low) * (t >>> 0)) / 2 ** 32
  }

  return Object.assign(rand, {
    /** Every factor of ten is as likely as any other. */
    log: (low, high) => low * (high / low) ** rand(),
    int: (low, high) => Math.floor(rand(low, high + 1)),
    pick: (choices) => choices[rand.int(0, choices.length - 1)],
    chance: (share) => rand() < share,
    sign: () => rand.pick([-1, 1]),
    direction() {
      const v = [rand(-1, 1), rand(-1, 1), dim === 3 ? rand(-1, 1) : 0]
      return norm(v) > 0.1 && norm(v) < 1 ? unit(v) : rand.direction()
    },
    /** A direction with no part along y. */
    level() {
      const angle = rand(0, 2 * Math.PI)
      return dim === 3 ? [Math.cos(angle), 0, Math.sin(angle)] : [rand.sign(), 0, 0]
    },
    axis: () => (dim === 3 ? rand.direction() : Z),
    turn: () => turn(rand.axis(), rand(-Math.PI, Math.PI)),
    yaw: () => (dim === 3 && rand.chance(0.7) ? turn(Y, rand(-Math.PI, Math.PI)) : UPRIGHT),
    /** A mass for something of this size, from foam to stone. */
    mass: (size) => rand.log(20, 1000) * size ** 3,
  })
}
