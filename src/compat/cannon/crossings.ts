import * as solid from '../../3d'
import type { RaycastResult, Vec3 } from '../../3d'

/**
 * Every surface that a ray crosses, nearest first: where it leaves a solid as well as where it enters. The places
 * where it leaves are those where the ray in the other direction enters.
 */
export function crossingsOf(world: solid.World, from: Vec3, to: Vec3, options: solid.RayOptions): RaycastResult[] {
  const { raycastAll } = solid.World.prototype
  const fronts = { ...options, skipBackfaces: true }
  const hits: RaycastResult[] = []
  raycastAll.call(world, from, to, fronts, (hit) => hits.push(hit))
  if (options.skipBackfaces) return hits
  raycastAll.call(world, to, from, fronts, (hit) => {
    ;[hit.rayFromWorld, hit.rayToWorld] = [hit.rayToWorld, hit.rayFromWorld]
    hit.distance = hit.rayFromWorld.distanceTo(hit.hitPointWorld)
    hits.push(hit)
  })
  return hits.sort((a, b) => a.distance - b.distance)
}

/** A world that holds a body's shapes in the body's place, and the body there that has them. */
let bench: { world: solid.World; body: solid.Body } | undefined

/** The crossings of one body, which need not be in a world. */
export function crossingsOfBody(body: solid.Body, from: Vec3, to: Vec3, options: solid.RayOptions): RaycastResult[] {
  if (body.world) return crossingsOf(body.world, from, to, options).filter((hit) => hit.body === body)
  bench ??= { world: new solid.World(), body: new solid.Body() }
  const { position, quaternion, collisionFilterGroup, collisionFilterMask, collisionResponse, isTrigger } = body
  Object.assign(bench.body, {
    position,
    quaternion,
    collisionFilterGroup,
    collisionFilterMask,
    collisionResponse,
    isTrigger,
  })
  bench.body.core.setPlacements(body.core.placements)
  bench.world.addBody(bench.body)
  const hits = crossingsOf(bench.world, from, to, options)
  bench.world.removeBody(bench.body)
  bench.body.core.setPlacements([])
  return hits.map((hit) => Object.assign(hit, { body }))
}
