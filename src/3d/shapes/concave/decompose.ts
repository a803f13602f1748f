// Cuts a solid into convex pieces. As in CoACD (Wei and others, 2022), the real triangles are cut by planes, a piece is
// judged by how far its hull stands from the surface, and pieces that need not have been parted are joined again.
import { type Hull, hullOf } from '../geometry/hull'
import type { Point } from '../geometry/points'
import { cutsFor } from './cuts'
import { type Fit, fitOf, middleOf, type Piece, pieceOf, thickened, TOLERANCE } from './piece'
import { cloudOf, cutRegion, type Region, wholeRegions } from './region'
import { drawPairs } from './sampling'
import { twinsOf } from './shells'
import type { Solid } from './solid'

/** A solid that would need more is fitted less closely. */
const MAX_PIECES = 96

/** The share of the tolerance that so many pieces may use. While they are few, more are cheap, so they must fit closely. */
const allowanceFor = (count: number): number => Math.min(1, Math.max(0.25, count / 8))

/** Pieces are not joined with this error, so how much worse they might be is not looked into. */
const TOO_MUCH = 1.15

interface Part extends Fit {
  readonly region: Region
  readonly piece: Piece
}

function partsOf(solid: Solid, regions: readonly Region[]): Part[] {
  return regions.flatMap((region) => {
    const piece = pieceOf(cloudOf(solid, region), solid)
    return piece ? { region, piece, ...fitOf(piece, solid) } : []
  })
}

/** Keeps cutting the part that fits worst. */
function split(solid: Solid): Part[] {
  const twins = twinsOf(solid.corners, solid.points.length)
  const parts = partsOf(solid, wholeRegions(solid))
  const uncut: Part[] = []
  while (parts.length && parts.length + uncut.length < MAX_PIECES) {
    if (parts.sort((a, b) => a.error - b.error).at(-1)!.error <= allowanceFor(parts.length + uncut.length)) break
    const part = parts.pop()!
    const isCut = cutsFor(solid, twins, part.region, part.piece.vertices, part.worst).some((plane) => {
      const regions = cutRegion(solid, part.region, plane)
      const halves = regions.every(({ points }) => points.length) ? partsOf(solid, regions) : []
      return halves.length === 2 && parts.push(...halves)
    })
    if (!isCut) uncut.push(part)
  }
  return [...parts, ...uncut]
}

function boxOf({ vertices }: Piece): Point[] {
  return [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => vertices.reduce((bound, vertex) => pick(bound, vertex[axis]), vertices[0][axis])),
  )
}

/** Keeps joining the two neighbours whose hull fits best, while its error is allowed. */
function join(solid: Solid, given: readonly Piece[]): Piece[] {
  const tolerance = TOLERANCE * solid.size
  const boxes = new Map<Piece, Point[]>()
  /** Most pairs are never joined, so each has only an estimate from below until it comes to the front. */
  let pairs: { a: Piece; b: Piece; error: number; joined?: Piece }[] = []
  const add = (a: Piece): void => {
    const [lower, upper] = boxOf(a)
    for (const [b, box] of boxes) {
      if (lower.some((low, axis) => low > box[1][axis] + tolerance || upper[axis] < box[0][axis] - tolerance)) continue
      let error = 0
      drawPairs(a.vertices, b.vertices, 32, (from, to) => {
        if (error <= 1)
          error = Math.max(
            error,
            solid.clearanceAt(middleOf(from, to), Math.max(error, 0.25) * tolerance, TOO_MUCH * tolerance) / tolerance,
          )
      })
      if (error <= 1) pairs.push({ a, b, error })
    }
    boxes.set(a, [lower, upper])
  }
  given.forEach(add)
  while (pairs.length) {
    const pair = pairs.sort((a, b) => b.error - a.error).pop()!
    const { a, b, joined } = pair
    if (pair.error > allowanceFor(boxes.size - 1)) break
    if (joined) {
      boxes.delete(a)
      boxes.delete(b)
      pairs = pairs.filter((other) => boxes.has(other.a) && boxes.has(other.b))
      add(joined)
    } else {
      pair.joined = pieceOf([...a.vertices, ...b.vertices], solid)
      pair.error = pair.joined ? fitOf(pair.joined, solid, TOO_MUCH).error : Infinity
      if (pair.error <= 1) pairs.push(pair)
    }
  }
  return [...boxes.keys()]
}

/** In the mesh's frame. */
export function decompose(solid: Solid): Hull[] {
  const pieces = split(solid).map(({ piece }) => piece)
  return join(solid, pieces).flatMap(
    (piece) => hullOf(thickened(piece, solid).map((point) => solid.place(point))) ?? [],
  )
}
