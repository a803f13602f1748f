// One chain of any length, for the part `chain`. No peer builds it, so it is not among the scenes of `index.js`.
import { times } from '../lib/util.js'
import { length, mul, sub } from '../lib/vector.js'
import { ball, body } from './shapes.js'

/** From the vertical, in radians. */
const ANGLE = 0.5

/** In links. A light chain would be left to iteration, and its time would be that of another solver. */
const LOAD = 1000

/** Links of 1 m, let go in a straight line. No two are near enough to make a contact. */
export function loadedChain(dim, links) {
  const along =
    dim === 2
      ? [Math.sin(ANGLE), -Math.cos(ANGLE), 0]
      : [0.8 * Math.sin(ANGLE), -Math.cos(ANGLE), 0.6 * Math.sin(ANGLE)]
  const link = ball(dim, 0.25)
  const load = { ...link, volume: LOAD * link.volume }
  const bodies = times(links + 1, (i) => body(i ? 'dynamic' : 'static', i === links ? load : link, mul(along, i)))
  const joints = times(links, (i) => ({ a: i, b: i + 1, pivotA: mul(along, 0.5), pivotB: mul(along, -0.5) }))

  /** The sum of the gaps at the joints as a share of the length, and how far the load has gone in metres. */
  function measure(world) {
    const gaps = world.constraints.map((joint) => joint.getWorldPivotA().distanceTo(joint.getWorldPivotB()))
    const { x, y, z = 0 } = world.bodies[links].position
    return {
      stretch: gaps.reduce((sum, gap) => sum + gap) / links,
      travel: length(sub([x, y, z], bodies[links].position)),
    }
  }
  return { bodies, joints, measure }
}
