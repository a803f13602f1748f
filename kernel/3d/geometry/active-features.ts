import { dot, length } from '../../base/simd'
import { LEVEL_SLOPE } from '../../base/tolerances'
import { triangleRoundSample, TRIANGLES_ROUND_SAMPLE } from './grid'
import { Mesh } from './records'

/** Whether the mesh falls away all round the edge or corner of a triangle that is furthest along a direction. */
export function isActiveFeature(mesh: Mesh, triangle: i32, direction: v128): bool {
  let top = mesh.vertexIndex(triangle, 0)
  for (let corner = 1; corner < 3; corner++) {
    const vertex = mesh.vertexIndex(triangle, corner)
    if (dot(mesh.vertex(vertex) - mesh.vertex(top), direction) > 0) top = vertex
  }
  const peak = mesh.vertex(top)
  let ridgeEnd = top
  for (let corner = 0; corner < 3; corner++) {
    const vertex = mesh.vertexIndex(triangle, corner)
    const span = mesh.vertex(vertex) - peak
    if (dot(span, direction) > -0.5 * LEVEL_SLOPE * length(span)) ridgeEnd = vertex
  }
  const source = mesh.source
  const end = source.rows ? TRIANGLES_ROUND_SAMPLE : source.firstVertexTriangle(top + 1)
  for (let at = source.rows ? 0 : source.firstVertexTriangle(top); at < end; at++) {
    const neighbour = source.rows ? triangleRoundSample(source, top, at) : source.vertexTriangle(at)
    if (neighbour < 0) continue
    let adjoins = false
    let rises = false
    for (let corner = 0; corner < 3; corner++) {
      const vertex = mesh.vertexIndex(neighbour, corner)
      const span = mesh.vertex(vertex) - peak
      const rise = dot(span, direction)
      if (vertex === ridgeEnd) adjoins = true
      if (rise * abs(rise) > LEVEL_SLOPE * LEVEL_SLOPE * dot(span, span)) rises = true
    }
    if (adjoins && rises) return false
  }
  return true
}
