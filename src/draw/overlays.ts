// Turns the overlays into lines, points and boxes, for a pen of either dimension.
import type { SolverBody } from '../core/body/solver-body'
import type { BodyBase } from '../core/body/body'
import type { GridBroadphase, Region, SAPBroadphase } from '../core/collision/broadphases'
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
/** A body that covers more buckets than this shows only in those that a smaller body is in too. */
const MAX_BUCKETS = 4096

function isBounded({ lowerBound, upperBound }: Bounds, world: WorldBase): boolean {
  return lowerBound.distanceTo(upperBound) < WIDEST_BOX * world.unitsPerMeter
}

const boundsOf = (world: WorldBase): Bounds[] =>
  world.bodies
    .filter((body) => coreFromAnyCopy(body).subShapes.length > 0 && isBounded(body.aabb, world))
    .map((body) => body.aabb)

const AXES = ['x', 'y', 'z'] as const

const sizeOf = ({ min, max }: Region<Point>): number =>
  AXES.reduce((size, axis) => size * ((max[axis] ?? 0) - (min[axis] ?? 0) + 1), 1)

const covers = ({ min, max }: Region<Point>, bucket: number[]): boolean =>
  AXES.every((axis, i) => (min[axis] ?? 0) <= bucket[i] && bucket[i] <= (max[axis] ?? 0))

function drawBuckets(pen: Pen, world: WorldBase, grid: GridBroadphase): void {
  const counts = new Map<string, number>()
  const large: Region<Point>[] = []
  for (const body of world.bodies) {
    const region = grid.regionOf(body)
    // The grid keeps planes out of its buckets, and tests them against all that moves.
    if (!region || !isBounded(body.aabb, world)) continue
    if (sizeOf(region) > MAX_BUCKETS) {
      large.push(region)
      continue
    }
    const { min, max } = region
    for (let x = min.x; x <= max.x; x++) {
      for (let y = min.y; y <= max.y; y++) {
        for (let z = min.z ?? 0; z <= (max.z ?? 0); z++)
          counts.set(`${x} ${y} ${z}`, (counts.get(`${x} ${y} ${z}`) ?? 0) + 1)
      }
    }
  }
  const size = grid.cellSize
  for (const [key, count] of counts) {
    const bucket = key.split(' ').map(Number)
    const [x, y, z] = bucket.map((index) => index * size)
    const bodies = count + large.filter((region) => covers(region, bucket)).length
    pen.bucket({ x, y, z }, { x: x + size, y: y + size, z: z + size }, bodies)
  }
}

/** Each body's extent along the axis, with a line down from it at both ends. */
function drawSpans(pen: Pen, world: WorldBase, { axisIndex }: SAPBroadphase): void {
  const axis = AXES[axisIndex]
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
