// `world.slideShape`: a character's move, for programs that keep the motion themselves.
import type { Collider } from '../body/collider'
import type { Vector } from '../dimension'
import { DEFAULT_MAX_SLOPE, MAX_OFFSET, MAX_POSITION } from '../limits'
import type { ShapeBase } from '../shape'
import type { Types } from '../types'
import { acceptsNumber, acceptsObject, acceptsVector, type Components, MIN_SQUARED_LENGTH } from '../validate'
import { refuseZeroLength, reject } from '../validate'
import type { WorldContext } from '../world/context'
import type { SlideOptions } from './options'
import type { QueryRunner } from './query-runner'

/** A surface that a slide has met. The point and the normal are on the world's shape. */
export interface SlideHit<T extends Types = Types> {
  body: T['Body']
  shape: T['Shape']
  point: T['Vector']
  normal: T['Vector']
}

export interface SlideResult<T extends Types = Types> {
  /** The way made. Add it to the position. */
  displacement: T['Vector']
  /** Whether it ends on ground. */
  isGrounded: boolean
  groundBody: T['Body'] | null
  /** Zero in the air. */
  groundNormal: T['Vector']
  /** In the order in which they were met, with the ground among them. */
  hits: SlideHit<T>[]
}

export { SLIDE_GAP } from '../../bridge/generated/layout'

const NAMES = ['position', 'position']
const AGAINST_GRAVITY = { x: 0, y: 0, z: 0 }
const BY_DEFAULT = -1

/** Normals whose cosine is over this, which is about 1°, are of one surface. */
const SAME_SURFACE = 0.9998

function acceptsSlide({ world, dimension }: WorldContext, displacement: Components, options: SlideOptions): boolean {
  if (!acceptsVector(world, 'displacement', displacement, dimension.axes, MAX_OFFSET)) return false
  if (!acceptsObject(world, 'options', options)) return false
  const { up, stepHeight = 0, snapDistance = 0, maxSlope = 0 } = options
  if (up != null && !acceptsVector(world, 'up', up, dimension.axes, MAX_POSITION)) return false
  if (up != null && dimension.vector().copy(up).length() ** 2 <= MIN_SQUARED_LENGTH)
    return refuseZeroLength(world, 'up')
  return (
    acceptsNumber(world, 'stepHeight', stepHeight, 0, MAX_OFFSET) &&
    acceptsNumber(world, 'snapDistance', snapDistance, 0, MAX_OFFSET) &&
    acceptsNumber(world, 'maxSlope', maxSlope, 0, Math.PI / 2)
  )
}

/** Returns the number of hits, or -1 if something was refused. */
function run(
  { world, tables }: WorldContext,
  runner: QueryRunner,
  shape: ShapeBase,
  position: Components,
  displacement: Components,
  options: SlideOptions,
  excluded: readonly Collider[],
): number {
  if (!runner.prepare('all', position, position, options, NAMES)) return -1
  const pieces = runner.prepareShape(shape, options)
  if (pieces.length > 1) reject(world, new TypeError('World: the shape of slideShape must be convex.'))
  if (pieces.length !== 1) return -1
  const { up, stepHeight = BY_DEFAULT, snapDistance = BY_DEFAULT, maxSlope = DEFAULT_MAX_SLOPE } = options
  runner.writeSlide(displacement, up ?? AGAINST_GRAVITY, stepHeight, snapDistance, maxSlope)
  // A filter may have edited the world.
  const living = excluded.filter((collider) => tables.standIns.find(collider.id) === collider)
  for (const { address } of living) tables.kernel.exports.excludeCollider(address, 1)
  try {
    return runner.runShape('slideShape', pieces[0])
  } finally {
    for (const { address } of living) tables.kernel.exports.excludeCollider(address, 0)
  }
}

function readResult({ dimension, tables }: WorldContext, runner: QueryRunner, count: number): SlideResult {
  const [displacement, groundNormal] = [dimension.vector(), dimension.vector()]
  const ground = count < 0 ? -1 : runner.readSlide(displacement, groundNormal)
  const hits: SlideHit[] = []
  for (let i = 0; i < count; i++) {
    const { collider, point, normal } = runner.surfaceAt(i)
    const isKnown = (hit: { shape: unknown; body: unknown; normal: Vector }): boolean =>
      hit.shape === collider.shape && hit.body === collider.core.body && hit.normal.dot(normal) > SAME_SURFACE
    if (!hits.some(isKnown)) hits.push({ body: collider.core.body, shape: collider.shape, point, normal })
  }
  const groundBody = ground < 0 ? null : tables.standIns.find(ground)!.core.body
  return { displacement, isGrounded: groundBody !== null, groundBody, groundNormal, hits }
}

/** Answers are kept by body and shape, since a filter that edits a shape gives it new colliders. */
function askingOnce(options: SlideOptions): (collider: Collider) => boolean {
  const answers = new Map<object, Map<ShapeBase, boolean>>()
  return ({ core, shape }) => {
    const ofBody = answers.get(core) ?? answers.set(core, new Map()).get(core)!
    if (!ofBody.has(shape)) ofBody.set(shape, options.filter!(core.body, shape))
    return ofBody.get(shape)!
  }
}

/**
 * @internal The kernel calls no user code. So it tells which colliders it has come near, and the move is worked out again
 * until the filter refuses none of those.
 */
export function slideShape(
  context: WorldContext,
  runner: QueryRunner,
  shape: ShapeBase,
  position: Components,
  displacement: Components,
  options: SlideOptions,
): SlideResult {
  if (!acceptsSlide(context, displacement, options)) return readResult(context, runner, -1)
  const accepts = askingOnce(options)
  const excluded: Collider[] = []
  for (;;) {
    const count = run(context, runner, shape, position, displacement, options, excluded)
    const result = readResult(context, runner, count)
    if (!options.filter || count < 0) return result
    const before = excluded.length
    for (const collider of runner.listNearSlide().map((id) => context.tables.standIns.find(id)!)) {
      if (!accepts(collider)) excluded.push(collider)
    }
    if (excluded.length === before) return result
  }
}
