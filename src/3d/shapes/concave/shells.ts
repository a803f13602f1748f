// Sorts triangles, as exporters write them, into shells: sets that are joined by their edges and wound one way.
import { areaVector, cross, dot, length, minus, type Point } from '../geometry/points'

export interface Shell {
  readonly triangles: number[]
  /** Above zero if it is closed, and its triangles then face outwards. */
  volume: number
  /** Whether most of it was written facing inwards. */
  wasInverted: boolean
}

/** A hole is a flaw, such as a crack or a lost triangle, if its radius is under this share of its shell's root area. */
const MAX_FLAW = 0.025

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1)

/** For the edge from each corner to the next, the corners of all the edges between the same two vertices, in a ring. */
function edgeRings(corners: readonly number[], vertexCount: number): Int32Array {
  const rings = new Int32Array(corners.length)
  // A chained hash table. Each entry is a corner plus one.
  const heads = new Int32Array(2 << (31 - Math.clz32(corners.length)))
  const chains = new Int32Array(corners.length)
  const keyOf = (corner: number): number => {
    const from = corners[corner]
    const to = corners[nextCorner(corner)]
    return from < to ? from * vertexCount + to : to * vertexCount + from
  }
  for (let corner = 0; corner < corners.length; corner++) {
    const key = keyOf(corner)
    const slot = Math.imul(key | 0, 0x9e3779b1) >>> Math.clz32(heads.length - 1)
    let known = heads[slot] - 1
    while (known >= 0 && keyOf(known) !== key) known = chains[known] - 1
    if (known < 0) {
      chains[corner] = heads[slot]
      heads[slot] = (rings[corner] = corner) + 1
    } else {
      rings[corner] = rings[known]
      rings[known] = corner
    }
  }
  return rings
}

/** Three corners for each triangle that has three different ones, and is no copy of an earlier one in either winding. */
export function distinctTriangles(indices: Int32Array, vertexCount: number): number[] {
  const all: number[] = []
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]]
    if (a !== b && b !== c && c !== a) all.push(a, b, c)
  }
  const rings = edgeRings(all, vertexCount)
  const isCopy = new Uint8Array(all.length / 3)
  for (let at = 0; at < all.length; at += 3) {
    // A long ring is no surface, and is not worth its square.
    for (
      let other = rings[at], tries = 0;
      !isCopy[at / 3] && other !== at && tries < 64;
      other = rings[other], tries++
    ) {
      if (all[nextCorner(nextCorner(other))] === all[at + 2]) isCopy[Math.floor(other / 3)] = 1
    }
  }
  if (!isCopy.includes(1)) return all
  return all.filter((_, at) => !isCopy[Math.floor(at / 3)])
}

/** For the edge from each corner to the next, the corner across it, or -1 unless exactly two triangles share it. */
export function twinsOf(corners: readonly number[], vertexCount: number): Int32Array {
  const rings = edgeRings(corners, vertexCount)
  return rings.map((other, corner) => (other !== corner && rings[other] === corner ? other : -1))
}

export const normalOf = (points: readonly Point[], corners: readonly number[], at: number): Point =>
  cross(minus(points[corners[at + 1]], points[corners[at]]), minus(points[corners[at + 2]], points[corners[at]]))

export function turnOver(corners: number[], triangle: number): void {
  const first = corners[3 * triangle]
  corners[3 * triangle] = corners[3 * triangle + 1]
  corners[3 * triangle + 1] = first
}

/** The loops of vertices round a shell's holes. Edges that the shell runs along in both directions cancel. */
function loopsOf(edges: readonly (readonly [number, number])[]): number[][] {
  const ends = new Map<number, number[]>()
  for (const [from, to] of edges) {
    const back = ends.get(to)?.indexOf(from) ?? -1
    if (back >= 0) ends.get(to)!.splice(back, 1)
    else (ends.get(from) ?? ends.set(from, []).get(from)!).push(to)
  }
  // As many edges leave each vertex as come to it, so a walk can end only where it began.
  const loops: number[][] = []
  for (const [start, unused] of ends) {
    while (unused.length) {
      const loop = [start]
      for (let next = unused.pop()!; next !== start; next = ends.get(next)!.pop()!) loop.push(next)
      loops.push(loop)
    }
  }
  return loops
}

/** Closes a shell whose holes are all flaws, and says whether it is closed. */
function mend(points: readonly Point[], corners: number[], { triangles }: Shell, loops: readonly number[][]): boolean {
  if (!loops.length) return true
  const area = triangles.reduce((sum, triangle) => sum + length(normalOf(points, corners, 3 * triangle)) / 2, 0)
  let missing = 0
  for (const loop of loops) {
    const rim = loop.reduce((sum, vertex, at) => sum + length(minus(points[vertex], points[loop.at(at - 1)!])), 0)
    const hole = length(areaVector(points, loop)) / 2
    // A crack has no area, and nor has the rim of a sheet that is folded back on itself. Their fans tell them apart.
    for (let at = 2; at < loop.length; at++)
      missing += length(areaVector(points, [loop[0], loop[at - 1], loop[at]])) / 2
    if (loop.length > 3 && 2 * hole > MAX_FLAW * Math.sqrt(area) * rim) return false
  }
  if (missing > area / 8) return false
  for (const loop of loops) {
    for (let at = 2; at < loop.length; at++) triangles.push(corners.push(loop[0], loop[at], loop[at - 1]) / 3 - 1)
  }
  return true
}

/** Turns triangles over in `corners`, and adds some to close flaws. */
export function findShells(points: readonly Point[], corners: number[]): Shell[] {
  const twins = twinsOf(corners, points.length)
  /** 1 for a triangle that is wound as the first of its shell is, and -1 for one that is not. */
  const windings = new Int8Array(corners.length / 3)
  const shells: Shell[] = []
  for (let seed = 0; seed < windings.length; seed++) {
    if (windings[seed]) continue
    const shell = { triangles: [seed], volume: 0, wasInverted: false }
    const rim: [number, number][] = []
    let agreement = 0
    windings[seed] = 1
    for (const triangle of shell.triangles) {
      const winding = windings[triangle]
      agreement += winding
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const [from, to, twin] = [corners[corner], corners[nextCorner(corner)], twins[corner]]
        const neighbour = Math.floor(twin / 3)
        const wanted = corners[twin] === from ? -winding : winding
        if (twin >= 0 && !windings[neighbour]) {
          windings[neighbour] = wanted
          shell.triangles.push(neighbour)
        }
        if (twin < 0 || windings[neighbour] !== wanted) rim.push(winding > 0 ? [from, to] : [to, from])
      }
    }
    for (const triangle of shell.triangles) if (windings[triangle] < 0) turnOver(corners, triangle)
    shells.push(shell)
    if (shell.triangles.length < 4 || !mend(points, corners, shell, loopsOf(rim))) continue

    const apex = points[corners[3 * seed]]
    const volume = shell.triangles.reduce(
      (sum, triangle) =>
        sum + dot(minus(points[corners[3 * triangle]], apex), normalOf(points, corners, 3 * triangle)) / 6,
      0,
    )
    if (volume < 0) for (const triangle of shell.triangles) turnOver(corners, triangle)
    shell.volume = Math.abs(volume)
    shell.wasInverted = volume * agreement < 0
  }
  return shells
}
