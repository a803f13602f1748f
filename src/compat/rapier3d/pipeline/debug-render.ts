import { bits } from '../checks'
import { CLASSES } from '../dynamics/body-state'
import { matrixOf } from '../dynamics/mass'
import { QueryFilterFlags } from '../enums'
import type { Collider } from '../geometry/collider'
import { outlineOf } from '../geometry/outline'
import { INSIDE } from '../inside'
import type { JointState } from '../joints/joint-state'
import { IN_PLACE, listOf, type Pose, toWorld } from '../pose'
import { classesIn } from './query-filter'
import type { Simulation } from './simulation'

export class DebugRenderBuffers {
  constructor(
    /** x, y and z of both ends of each segment. */
    public vertices: Float32Array,
    /** Red, green, blue and alpha of each end. */
    public colors: Float32Array,
  ) {}
}

interface Drawing {
  readonly segments: ArrayLike<number>
  readonly pose: Pose
  readonly colour: readonly number[]
}

/** By `RigidBodyType`. */
const COLOURS = [
  [0.9, 0.1, 0.3],
  [0.8, 0.4, 0],
  [0.1, 0.5, 0.9],
  [0.1, 0.5, 0.9],
]
const ASLEEP = [0.35, 0.2, 0.25]
const SENSOR = [0.1, 0.8, 0.4]
const JOINT = [0.7, 0.7, 0.1]

function drawCollider({ [INSIDE]: { solid, pose, settings, body } }: Collider): Drawing {
  const colour = settings.isSensor ? SENSOR : body.isSleeping ? ASLEEP : COLOURS[body.settings.status]
  return { segments: outlineOf(solid), pose, colour }
}

/** From one body to its anchor, to the other anchor, and to the other body. */
function drawJoint({ body1: { pose: first }, body2: { pose: second }, settings }: JointState): Drawing {
  const [anchor1, anchor2] = [toWorld(first, settings.anchor1), toWorld(second, settings.anchor2)]
  const ends = [first.translation, anchor1, anchor1, anchor2, anchor2, second.translation]
  return { segments: ends.flatMap(listOf), pose: IN_PLACE, colour: JOINT }
}

/** @internal */
export function render(
  simulation: Simulation,
  filterFlags?: QueryFilterFlags,
  predicate?: (collider: Collider) => boolean,
): DebugRenderBuffers {
  const flags = bits('debugRender', 'filterFlags', filterFlags ?? 0)
  const isShown = (collider: Collider): boolean => {
    const { isInEngine, settings, body } = collider[INSIDE]
    if (!isInEngine || !(CLASSES[body.settings.status] & classesIn(flags))) return false
    if (flags & (settings.isSensor ? QueryFilterFlags.EXCLUDE_SENSORS : QueryFilterFlags.EXCLUDE_SOLIDS)) return false
    return predicate?.(collider) !== false
  }
  const colliders = simulation.colliders
    .getAll()
    .filter(isShown)
    .filter((collider) => collider.isValid())
  const joints = [...simulation.impulseJoints.getAll(), ...simulation.multibodyJoints.getAll()]
  const drawings = [...colliders.map(drawCollider), ...joints.map(({ [INSIDE]: state }) => drawJoint(state))]
  const vertices = new Float32Array(drawings.reduce((sum, { segments }) => sum + segments.length, 0))
  const colors = new Float32Array((vertices.length / 3) * 4).fill(1)
  let end = 0
  for (const { segments, pose, colour } of drawings) {
    const [matrix, shift] = [matrixOf(pose.rotation), listOf(pose.translation)]
    for (let at = 0; at < segments.length; at += 3, end++) {
      for (let i = 0; i < 3; i++) {
        vertices[3 * end + i] =
          shift[i] +
          matrix[3 * i] * segments[at] +
          matrix[3 * i + 1] * segments[at + 1] +
          matrix[3 * i + 2] * segments[at + 2]
        colors[4 * end + i] = colour[i]
      }
    }
  }
  return new DebugRenderBuffers(vertices, colors)
}
