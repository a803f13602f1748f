// Turns the overlays into lines, points and boxes, for a pen of either dimension.
import type { SolverBody } from '../core/body/solver-body'
import type { BodyBase } from '../core/body/body'
import type { GridBroadphase, SAPBroadphase } from '../core/collision/broadphases'
import type { Constraint } from '../core/joints/constraint'
import type { JointCore } from '../core/joints/joint-core'
import type { Bounds } from '../core/dimension'
import { coreFromAnyCopy } from '../core/hidden'
import type { WorldBase } from '../core/world/world'
import { COLORS, type SharedDrawOptions } from './options'

export interface Point {
  x: number
  y: number
  z?: number
}

export interface Pen {
  line(from: Point, to: Point, color: string): void
  dot(point: Point, color: string): void
  box(lower: Point, upper: Point, color: string): void
  /** A bucket of the grid, and how many bodies share it. */
  bucket(lower: Point, upper: Point, bodies: number): void
}

/** Of a normal, or an axis of a joint. In metres. */
const MARKER_LENGTH = 0.25
/** In metres. A box that is wider than this belongs to a plane, and would only fill the picture. */
const WIDEST_BOX = 1e6
/** A body that covers more buckets than this is left out of their counts. */
const MAX_BUCKETS = 4096

function isBounded({ lowerBound, upperBound }: Bounds, world: WorldBase): boolean {
  return lowerBound.distanceTo(upperBound) < WIDEST_BOX * world.unitsPerMeter
}

const boundsOf = (world: WorldBase): Bounds[] =>
  world.bodies
    .filter((body) => coreFromAnyCopy(body).subShapes.length > 0 && isBounded(body.aabb, world))
    .map((body) => body.aabb)

function drawBuckets(pen: Pen, world: WorldBase, grid: GridBroadphase): void {
  const counts = new Map<string, number>()
  for (const body of world.bodies) {
    const region = grid.regionOf(body)
    if (!region) continue
    const { min, max } = region
    const [near, far] = [min.z ?? 0, max.z ?? 0]
    if (!((max.x - min.x + 1) * (max.y - min.y + 1) * (far - near + 1) <= MAX_BUCKETS)) continue
    for (let x = min.x; x <= max.x; x++) {
      for (let y = min.y; y <= max.y; y++) {
        for (let z = near; z <= far; z++) counts.set(`${x} ${y} ${z}`, (counts.get(`${x} ${y} ${z}`) ?? 0) + 1)
      }
    }
  }
  const size = grid.cellSize
  for (const [key, count] of counts) {
    const [x, y, z] = key.split(' ').map((index) => Number(index) * size)
    pen.bucket({ x, y, z }, { x: x + size, y: y + size, z: z + size }, count)
  }
}

/** Each body's extent along the axis, with a line down from it at both ends. */
function drawSpans(pen: Pen, world: WorldBase, { axisIndex }: SAPBroadphase): void {
  const axis = (['x', 'y', 'z'] as const)[axisIndex]
  const onAxis = (corner: Point): Point => ({ x: 0, y: 0, z: 0, [axis]: corner[axis] })
  for (const { lowerBound, upperBound } of boundsOf(world)) {
    pen.line(onAxis(lowerBound), onAxis(upperBound), COLORS.broadphase)
    for (const corner of [lowerBound, upperBound]) pen.line(corner, onAxis(corner), COLORS.broadphase)
  }
}

function drawBroadphase(pen: Pen, world: WorldBase): void {
  const { broadphase } = world
  const { kind } = coreFromAnyCopy(broadphase)
  if (kind === 'grid') drawBuckets(pen, world, broadphase as GridBroadphase)
  else if (kind === 'sweepAndPrune') drawSpans(pen, world, broadphase as SAPBroadphase)
  else if (kind === 'tree') {
    for (const node of coreFromAnyCopy(world).queries.treeNodes())
      if (isBounded(node, world)) pen.box(node.lowerBound, node.upperBound, COLORS.broadphase)
  }
}

function drawJoint(pen: Pen, joint: Constraint, world: WorldBase): void {
  if (!joint.isEnabled) return
  const [pivotA, pivotB] = [joint.getWorldPivotA(), joint.getWorldPivotB()]
  pen.line(joint.bodyA.position, pivotA, COLORS.kinematic)
  pen.line(joint.bodyB.position, pivotB, COLORS.kinematic)
  const core = coreFromAnyCopy(joint) as JointCore
  // A constraint of the user's own has no definition.
  const paths = core.definition?.sketch?.(core, MARKER_LENGTH * world.unitsPerMeter) ?? [[pivotA, pivotB]]
  for (const path of paths) for (let i = 1; i < path.length; i++) pen.line(path[i - 1], path[i], COLORS.joint)
  pen.dot(pivotA, COLORS.joint)
  pen.dot(pivotB, COLORS.joint)
}

function drawContacts(pen: Pen, world: WorldBase): void {
  const length = MARKER_LENGTH * world.unitsPerMeter
  const moved = (point: Point, by: Point, times: number): Point => ({
    x: point.x + times * by.x,
    y: point.y + times * by.y,
    z: (point.z ?? 0) + times * (by.z ?? 0),
  })
  for (const { bi, ri, ni } of world.contacts) {
    const point = moved(bi.position, ri, 1)
    pen.line(point, moved(point, ni, length), COLORS.contact)
    pen.dot(point, COLORS.contact)
  }
}

function drawCentreOfMass(pen: Pen, body: SolverBody): void {
  if (body.type !== (body.constructor as typeof BodyBase).DYNAMIC) return
  const centre = body.pointToWorldFrame(body.centerOfMass)
  pen.line(body.position, centre, COLORS.centerOfMass)
  pen.dot(centre, COLORS.centerOfMass)
}

export function drawOverlays(pen: Pen, world: WorldBase, options: SharedDrawOptions<never>): void {
  if (options.broadphase) drawBroadphase(pen, world)
  if (options.bounds)
    for (const { lowerBound, upperBound } of boundsOf(world)) pen.box(lowerBound, upperBound, COLORS.bounds)
  if (options.joints !== false) for (const joint of world.constraints) drawJoint(pen, joint as Constraint, world)
  if (options.centersOfMass) for (const body of world.bodies) drawCentreOfMass(pen, body as SolverBody)
  if (options.contacts) drawContacts(pen, world)
}
