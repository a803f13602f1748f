import { QueryMode, QueryOption } from '../../bridge/generated/layout'
import { QueryRecord } from '../../bridge/query-record'
import type { BodyBase } from '../body/body'
import { RaycastResultBase } from '../collision/raycast-result'
import { acceptsBits, acceptsObject, acceptsVector, type Components, refuse } from '../input'
import { MAX_POSITION } from '../limits'
import { ShapeBase } from '../shape'
import type { Vector, Vocabulary } from '../vocabulary'
import type { Simulation } from './simulation'
import type { OverlapOptions, RayOptions } from './world-queries'

type Options = RayOptions<Vocabulary> & OverlapOptions<Vocabulary>

/** Shared by all worlds, so that a body which changes worlds brings no stale mark. */
let lastStamp = 0

/** Checks a query's arguments, runs it in the kernel and reads its hits. */
export class QueryRunner {
  readonly record: QueryRecord
  private foundBodies = 0
  private foundShapes = 0

  constructor(private readonly simulation: Simulation) {
    this.record = new QueryRecord(simulation.kernel, simulation.space.axes === 3)
  }

  /** Applies pending edits and writes the arguments. False if one was rejected. */
  prepare(mode: number, from: Components, to: Components, options: Options, names: readonly string[]): boolean {
    const { simulation } = this
    const { world, space } = simulation
    if (!acceptsVector(world, names[0], from, space.axes, MAX_POSITION)) return false
    if (!acceptsVector(world, names[1], to, space.axes, MAX_POSITION) || !acceptsObject(world, 'options', options))
      return false
    const { collisionFilterGroup: group = -1, collisionFilterMask: mask = -1, ignoreBody } = options
    if (!acceptsBits(world, 'collisionFilterGroup', group) || !acceptsBits(world, 'collisionFilterMask', mask))
      return false
    if (ignoreBody != null && !ignoreBody.core) return refuse(world, 'ignoreBody', 'a Body', ignoreBody)
    const bits =
      (options.skipBackfaces ? QueryOption.SkipBackfaces : 0) |
      ((options.checkCollisionResponse ?? true) ? QueryOption.RespondingOnly : 0) |
      (options.skipTriggers ? QueryOption.SkipSensors : 0)
    simulation.flush()
    this.record.writeEnds(from, to)
    this.record.writeFilter(
      mode,
      bits,
      group,
      mask,
      ignoreBody?.core.simulation === simulation ? ignoreBody.core.address : 0,
    )
    return true
  }

  acceptsResult(result: unknown): boolean {
    return result instanceof RaycastResultBase || refuse(this.simulation.world, 'result', 'a RaycastResult', result)
  }

  fill(result: RaycastResultBase, index: number, from: Vector, to: Vector): void {
    const { record } = this
    const hit = record.hit(index)
    const collider = this.simulation.colliders.byId[record.colliderOf(hit)]!
    result.rayFromWorld.copy(from)
    result.rayToWorld.copy(to)
    record.readHit(hit, result.hitPointWorld, result.hitNormalWorld)
    result.hasHit = true
    result.shouldStop = false
    result.shape = collider.shape
    result.body = collider.body
    result.hitFaceIndex = record.faceOf(hit)
    result.distance = record.distanceOf(hit)
  }

  /** Reads every hit, so that a callback is free to edit the world or run other queries. */
  collect(count: number, from: Vector, to: Vector, results: RaycastResultBase[]): void {
    for (let i = 0; i < count; i++) {
      const result = this.simulation.parts.raycastResult()
      this.fill(result, i, from, to)
      results.push(result)
    }
  }

  /** The convex pieces of a query's shape, with its rotation written. Null if it was rejected. */
  piecesOf(shape: ShapeBase, options: object): ReturnType<ShapeBase['encode']> | null {
    const { world, space } = this.simulation
    if (!(shape instanceof ShapeBase) || !space.isShape(shape))
      return refuse(world, 'shape', `a ${space.axes}D Shape`, shape) || null
    const turn = (options as Record<string, unknown>)[space.rotationName]
    const orientation = turn == null ? space.noOrientation : space.readOrientation(world, space.rotationName, turn)
    if (orientation === null) return null
    this.record.writeRotation(space.rotationOf(orientation))
    return shape.encode(true)
  }

  /** Returns the number of hits. */
  runShape(geometry: ArrayBuffer, casts: boolean): number {
    const { kernel, colliders, world } = this.simulation
    const address = colliders.holdForQuery(geometry)
    if (!colliders.geometries.isConvex(address)) {
      world.reject(new TypeError("World: a query's shape must be bounded, got a Plane."))
      return 0
    }
    return casts ? kernel.exports.castShape(address) : kernel.exports.overlapShape(address)
  }

  startOverlap(from: Components, to: Components, options: Options, result: unknown, names: readonly string[]): boolean {
    const { world } = this.simulation
    if (!Array.isArray(result)) return refuse(world, 'result', 'an array', result)
    if (options?.shapes != null && !Array.isArray(options.shapes))
      return refuse(world, 'shapes', 'an array', options.shapes)
    this.foundBodies = this.foundShapes = 0
    lastStamp++
    return this.prepare(QueryMode.All, from, to, options, names)
  }

  addOverlaps(count: number, bodies: BodyBase[], shapes: ShapeBase[] | undefined): void {
    for (let i = 0; i < count; i++) {
      const { core, shape, pieceCount } = this.simulation.colliders.byId[this.record.colliderOf(this.record.hit(i))]!
      const isNew = core.stamp !== lastStamp
      if (isNew) bodies[this.foundBodies++] = core.body
      core.stamp = lastStamp
      if (!shapes) continue
      const isRepeat =
        !isNew && (pieceCount > 1 || this.foundShapes > i) && shapes.slice(0, this.foundShapes).includes(shape)
      if (!isRepeat) shapes[this.foundShapes++] = shape
    }
  }

  finishOverlap<Body>(bodies: Body[], shapes: ShapeBase[] | undefined): Body[] {
    bodies.length = this.foundBodies
    if (shapes) shapes.length = this.foundShapes
    return bodies
  }
}
