// The mass of solids that are grown all round by a radius.
import type { Polytope } from '../../../bridge/geometry-3d'
import type { MassData } from '../../../core/geometry'
import { atan2, cos, sin } from '../../../core/trig'
import { massFromMoments } from './mass'
import { areaVector, cross, dot, length, minus, plus, type Point, times, unit } from './points'

/** Sums ∫ 1, ∫ x and ∫ x xᵀ over the pieces of a solid. */
class Moments {
  private volume = 0
  private first: Point = [0, 0, 0]
  /** As xx, yy, zz, xy, yz, zx. */
  private readonly second = [0, 0, 0, 0, 0, 0]

  /** A piece with ∫ (x − origin) = `moment`. Its ∫ (x − origin) (x − origin)ᵀ is left to `addProduct`. */
  add(volume: number, origin: Point, moment: Point): void {
    this.volume += volume
    this.first = plus(this.first, plus(times(origin, volume), moment))
    this.addProduct(volume, origin)
    this.addProduct(2, origin, moment)
  }

  /** Adds the symmetric part of `weight` a bᵀ. */
  addProduct(weight: number, a: Point, b: Point = a): void {
    for (let i = 0; i < 3; i++) {
      const j = (i + 1) % 3
      this.second[i] += weight * a[i] * b[i]
      this.second[i + 3] += (weight * (a[i] * b[j] + a[j] * b[i])) / 2
    }
  }

  addBall(radius: number): void {
    for (let i = 0; i < 3; i++) this.second[i] += (4 / 15) * Math.PI * radius * radius * radius * radius * radius
  }

  /** `origin` is where the coordinates so far were measured from. */
  massData(origin: Point): MassData {
    const { volume, centre, inertia } = massFromMoments(this.volume, this.first, this.second)
    return { volume, centre: plus(centre, origin), inertia }
  }
}

const angleBetween = (a: Point, b: Point): number => atan2(length(cross(a, b)), dot(a, b))

/** The tetrahedron from the origin to a triangle of a face, and the slab on that triangle. */
function addTriangle(sums: Moments, corners: Point[], normal: Point, r: number): void {
  const area = length(areaVector(corners, [0, 1, 2])) / 2
  const sum = corners.reduce(plus)
  const under = (area * dot(normal, corners[0])) / 3
  sums.add(under, [0, 0, 0], times(sum, under / 4))
  for (const point of [...corners, sum]) sums.addProduct(under / 20, point)
  const centre = times(sum, 1 / 3)
  sums.add(area * r, centre, times(normal, (area * r * r) / 2))
  for (const corner of corners) sums.addProduct((area * r) / 12, minus(corner, centre))
  sums.addProduct((area * r * r * r) / 3, normal)
}

/** The wedge of a cylinder along an edge, between its faces' normals. Its ends bound the ball's sectors at the two vertices. */
function addEdge(sums: Moments, from: Point, to: Point, left: Point, right: Point, r: number): void {
  const span = minus(to, from)
  const angle = angleBetween(left, right)
  const outward = unit(plus(left, right))
  const square = r * r
  const volume = (length(span) * angle * square) / 2
  sums.add(volume, times(plus(from, to), 0.5), times(outward, (2 / 3) * length(span) * square * r * sin(angle / 2)))
  sums.addProduct(volume / 12, span)
  sums.addProduct((length(span) * square * square * (angle + sin(angle))) / 8, outward)
  sums.addProduct((length(span) * square * square * (angle - sin(angle))) / 8, cross(unit(span), outward))
  // Over a spherical polygon, ∫ n is half the sum of each side's angle times its inward normal.
  const moment = times(unit(span), (angle * square * square) / 8)
  sums.add(0, to, moment)
  sums.add(0, from, times(moment, -1))
}

/** By Steiner's parts: the core, a slab on each face, a wedge along each edge, and at the vertices the sectors of one ball. */
export function roundedPolytopeMass(polytope: Polytope, radius: number): MassData {
  const origin = polytope.points[0]
  const points = polytope.points.map((point) => minus(point, origin))
  const solidAngles = points.map(() => 2 * Math.PI)
  const normalsByEdge = new Map<number, Point>()
  const sums = new Moments()
  polytope.faces.forEach((face, index) => {
    const normal = polytope.planes[index].slice(0, 3)
    face.forEach((from, at) => {
      const [to, before] = [face[(at + 1) % face.length], face.at(at - 1)!]
      solidAngles[from] -= angleBetween(minus(points[to], points[from]), minus(points[before], points[from]))
      if (at > 1) addTriangle(sums, [points[face[0]], points[before], points[from]], normal, radius)
      const other = normalsByEdge.get(to * points.length + from)
      if (other) addEdge(sums, points[from], points[to], normal, other, radius)
      else normalsByEdge.set(from * points.length + to, normal)
    })
  })
  points.forEach((point, at) => sums.add((solidAngles[at] * radius * radius * radius) / 3, point, [0, 0, 0]))
  sums.addBall(radius)
  return sums.massData(origin)
}

/** Gauss's rule of three points, as [place, weight] on 0 to 1. It is exact on straight parts, and on arcs to 10⁻¹² in pieces. */
const NODES = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
]
const ARC_PIECES = 64

/** A cylinder or a cone about y, as a stack of discs. */
export function cylinderMass(top: number, bottom: number, height: number, rounding: number): MassData {
  let [volume, moment, along, across] = [0, 0, 0, 0]
  const addDisc = (radius: number, y: number, thickness: number): void => {
    const disc = Math.PI * radius * radius * thickness
    volume += disc
    moment += disc * y
    along += disc * y * y
    across += (disc * radius * radius) / 4
  }
  const addArc = (radius: number, y: number, from: number, to: number): void => {
    const step = (to - from) / ARC_PIECES
    for (let piece = 0; piece < ARC_PIECES && rounding > 0; piece++) {
      for (const [place, weight] of NODES) {
        const angle = from + (piece + place) * step
        addDisc(radius + rounding * cos(angle), y + rounding * sin(angle), rounding * cos(angle) * step * weight)
      }
    }
  }
  const tilt = atan2(bottom - top, height)
  addArc(bottom, -height / 2, -Math.PI / 2, tilt)
  for (const [place, weight] of NODES)
    addDisc(
      bottom + (top - bottom) * place + rounding * cos(tilt),
      height * (place - 0.5) + rounding * sin(tilt),
      height * weight,
    )
  addArc(top, height / 2, tilt, Math.PI / 2)
  const centre = top === bottom ? 0 : moment / volume
  const tumbling = (along + across) / volume - centre * centre
  return { volume, centre: [0, centre, 0], inertia: [tumbling, (2 * across) / volume, tumbling, 0, 0, 0] }
}
