// Hits that have been read from the kernel, so that a `filter` is free to edit the world or run other queries.
import type { BodyBase } from '../body/body'
import type { Vector } from '../dimension'
import type { ShapeBase } from '../shape'
import type { QueryOptions } from './options'
import type { RaycastResultBase } from './raycast-result'

interface OnShape {
  readonly body: BodyBase | null
  readonly shape: ShapeBase | null
  readonly distance: number
}

/** Sorts them by distance, and keeps the nearest of those that are on pieces of one shape. */
export function firstOnEachShape<Hit extends OnShape>(hits: Hit[]): Hit[] {
  const seen = new Set<string>()
  hits.sort((a, b) => a.distance - b.distance)
  return hits.filter((hit) => seen.size < seen.add(`${hit.body!.id} ${hit.shape!.id}`).size)
}

export function filtered<Hit extends OnShape>(hits: Hit[], options: QueryOptions | undefined): Hit[] {
  return options?.filter ? hits.filter((hit) => options.filter!(hit.body!, hit.shape!)) : hits
}

/** Fills a result with the first hit that the filter accepts, and says whether there is one. */
export function takeFirst(hits: RaycastResultBase[], options: QueryOptions, result?: RaycastResultBase): boolean {
  const hit = hits.find(({ body, shape }) => options.filter!(body!, shape!))
  result?.reset()
  if (!hit || !result) return hit !== undefined
  const { rayFromWorld, rayToWorld, hitNormalWorld, hitPointWorld, shape, body, distance } = hit
  result.set(rayFromWorld, rayToWorld, hitNormalWorld, hitPointWorld, shape!, body!, distance)
  result.hitFaceIndex = hit.hitFaceIndex
  if ('hitBarycentric' in result && 'hitBarycentric' in hit)
    (result.hitBarycentric as Vector).copy(hit.hitBarycentric as Vector)
  return (result.hasHit = true)
}
