import { Body, Quaternion, SmoothCylinder, Sphere, Trimesh, Vec3, type World } from 'clatter-physics/3d'
import { type Scene, seededRandom, type Stage } from '../scene'
import { add, addFloor, createWorld, cuboid } from './parts'

const SIDES = 24
const PEG_HEIGHT = 2.2
const RING = { radius: 0.45, tube: 0.11 }
const CUP = { radius: 0.5, height: 0.8, wall: 0.05 }
const BARREL = { radius: 0.4, length: 1.1 }
const SLOPE = 0.16

export interface RingsStage extends Stage<World> {
  rings: Body[]
  cups: Body[]
  balls: Body[]
  barrels: Body[]
}

const turned = (axis: Vec3, angle: number): Quaternion => new Quaternion().setFromAxisAngle(axis, angle)

/** What a modelling tool's lathe makes of a closed outline in the x-y plane, by turning it about y. */
function lathe(outline: Vec3[]): Trimesh {
  const vertices: number[] = []
  const indices: number[] = []
  const at = (side: number, point: number): number => (side % SIDES) * outline.length + (point % outline.length)
  for (let side = 0; side < SIDES; side++) {
    const turn = turned(Vec3.UNIT_Y, (2 * Math.PI * side) / SIDES)
    outline.forEach((point, i) => {
      vertices.push(...turn.vmult(point).toArray())
      indices.push(at(side, i), at(side + 1, i), at(side, i + 1), at(side, i + 1), at(side + 1, i), at(side + 1, i + 1))
    })
  }
  return new Trimesh(vertices, indices, { concave: true })
}

function ringShape(): Trimesh {
  const spoke = (i: number): Vec3 => turned(Vec3.UNIT_Z, (i * Math.PI) / 6).vmult(new Vec3(RING.tube, 0, 0))
  return lathe(Array.from({ length: 12 }, (_, i) => spoke(i).vadd(new Vec3(RING.radius, 0, 0))))
}

/** Its origin is at its foot, where an artist would put it. */
function cupShape(): Trimesh {
  const { radius, height, wall } = CUP
  const foot = 0.8 * radius
  const outline = [
    [0, 0],
    [foot, 0],
    [radius, height],
    [radius - wall, height],
    [foot - wall, wall],
    [0, wall],
  ]
  return lathe(outline.map(([x, y]) => new Vec3(x, y, 0)))
}

function isWithin(body: Body, holder: Body, radius: number, top: number): boolean {
  const { x, y, z } = holder.pointToLocalFrame(body.position)
  return x * x + z * z < radius * radius && y < top
}

export const rings: Scene<RingsStage> = {
  title: 'Rings and barrels',
  description: 'Concave meshes keep their hollows, and true cylinders roll. Lift a ring off its peg.',
  focus: { x: 0, y: 1, width: 13, height: 7, towardsCamera: [0.15, 0.6, 1] },
  create() {
    const world = createWorld()
    const random = seededRandom(3)
    addFloor(world)

    const pegs = [-4.5, -2.7].map((x) => add(world, new SmoothCylinder(0.05, 0.14, PEG_HEIGHT), x, PEG_HEIGHT / 2, 1.5))
    const ring = ringShape()
    const rings = Array.from({ length: 10 }, (_, i) => {
      const { x, z } = pegs[i % 2].position
      const body = add(world, ring, x + random(-0.08, 0.08), 2.4 + 0.3 * i, z + random(-0.08, 0.08), 1)
      body.quaternion.copy(turned(Vec3.UNIT_X, random(-0.2, 0.2)))
      return body
    })

    // One mesh serves for cups of every size.
    const cup = cupShape()
    const sizes = [0.9, 1.2, 1.6]
    const cups = sizes.map((size, i) => {
      const body = new Body({ mass: 2, position: new Vec3(2 * i - 0.2, 0, 1.5) })
      body.addShape(cup, undefined, undefined, new Vec3(size, size, size)).centerOfMassFromShapes()
      world.addBody(body)
      return body
    })
    const ball = new Sphere(0.17)
    const balls = Array.from({ length: 15 }, (_, i) => {
      const { x, z } = cups[i % 3].position
      return add(world, ball, x + random(-0.1, 0.1), 1.6 + 0.13 * i, z + random(-0.1, 0.1), 0.2)
    })

    const ramp = add(world, cuboid(7, 0.2, 2), -2.5, 0.45, -1.8)
    ramp.quaternion.copy(turned(Vec3.UNIT_Z, -SLOPE))
    add(world, cuboid(0.3, 1, 2.4), 5.8, 0.5, -1.8)
    const barrel = new SmoothCylinder(BARREL.radius, BARREL.radius, BARREL.length)
    const barrels = [-3, -1.9, -0.8].map((along) => {
      const { x, y, z } = ramp.pointToWorldFrame(new Vec3(along, 0.1 + BARREL.radius, 0))
      const body = add(world, barrel, x, y, z, 30)
      body.quaternion.copy(turned(Vec3.UNIT_X, Math.PI / 2))
      return body
    })

    const report = (): string => {
      const onPegs = rings.filter((body) =>
        pegs.some((peg) => isWithin(body, peg, RING.radius - RING.tube, PEG_HEIGHT / 2)),
      )
      const inCups = balls.filter((body) =>
        cups.some((each, i) => isWithin(body, each, sizes[i] * CUP.radius, sizes[i] * CUP.height)),
      )
      return `${onPegs.length} of ${rings.length} rings on pegs, ${inCups.length} of ${balls.length} balls in cups`
    }
    return { world, report, rings, cups, balls, barrels }
  },
}
