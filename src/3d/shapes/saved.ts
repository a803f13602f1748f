// The keys in a saved world of the shapes that can be edited in place.
import { coreOf } from '../../core/hidden'
import { type Field, given, list, number, optional, type Schema } from '../../core/saved/fields'
import { sourceOf } from '../../core/saved/shapes'
import { checkCoordinate } from './checks'
import type { Cylinder } from './cylinder'
import { GridGeometry } from './grid-geometry'
import type { Heightfield } from './heightfield'
import { facesOf, verticesOf } from './prism'

const { fround } = Math

type Rows = readonly (readonly number[])[]

const areSame = (a: Rows, b: Rows): boolean =>
  a.length === b.length && a.every((row, i) => row.length === b[i].length && row.every((value, j) => value === b[i][j]))

/** A cylinder's vertices and faces are in the file only if they are not those that its dimensions give. */
export function movedCorners(vector: Field): Schema {
  const unlessUsual = (key: string, usual: (cylinder: Cylinder) => Rows) => (cylinder: Cylinder) => {
    const built: Rows | undefined = sourceOf(cylinder)?.[key]
    return built && !areSame(built, usual(cylinder)) ? built : undefined
  }
  // The one must fit the other, so they are written together.
  const set: Field['set'] = (cylinder: Cylinder, _, { vertices = cylinder.vertices, faces = cylinder.faces }) =>
    Object.assign(cylinder, { vertices, faces }).update()
  const usualVertices = ({ radiusTop, radiusBottom, height, numSegments }: Cylinder): Rows =>
    verticesOf([radiusTop, radiusBottom, height, numSegments], (x, y, z) => [x, y, z])
  return {
    vertices: { ...list(vector), get: unlessUsual('vertices', usualVertices), set },
    faces: { ...list(list(number)), get: unlessUsual('faces', ({ numSegments }) => facesOf(numSegments)), set },
  }
}

/** The grid's, which has 32 bits. Where `data` still agrees with that, its own number is taken. */
function heightsOf(field: Heightfield): number[][] {
  const { columns, rows, heights } = coreOf(field).geometry.grid
  return Array.from({ length: columns }, (_, column) => {
    const samples = field.data?.[column]
    const values = []
    for (let row = 0; row < rows; row++) {
      const height = heights[column * rows + row]
      values.push(Object.is(fround(samples?.[row]), height) ? samples[row] : height)
    }
    return values
  })
}

/** Edits of single heights widen the bounds, and never narrow them. */
const range = (): Field => ({
  ...list(number, 2),
  get(field: Heightfield, { isExact }) {
    const { minHeight, maxHeight, heights } = coreOf(field).geometry.grid
    const isTight = !isExact && heights.includes(fround(minHeight)) && heights.includes(fround(maxHeight))
    return isTight ? undefined : [minHeight, maxHeight]
  },
  set(field: Heightfield, ends: number[]) {
    const core = coreOf(field)
    const { grid } = core.geometry
    let [lower, upper] = ends.map((end) => checkCoordinate('Heightfield', 'range', end))
    // Heights that were edited in the file may lie beyond it.
    if (fround(lower) > fround(grid.minHeight)) lower = grid.minHeight
    if (fround(upper) < fround(grid.maxHeight)) upper = grid.maxHeight
    grid.setRange(lower, upper)
    Object.assign(field, { minValue: lower, maxValue: upper })
    core.setGeometry(new GridGeometry(grid))
  },
})

export const heightfieldSchema = (): Schema => ({
  data: { ...given(list(list(number))), get: heightsOf },
  elementSize: { ...given(number), get: (field: Heightfield) => coreOf(field).geometry.grid.spacing },
  holes: {
    ...optional(list(list(number, 2)), []),
    get: (field: Heightfield) => coreOf(field).geometry.grid.listHoles(),
    set: (field: Heightfield, cells: number[][]) => cells.forEach(([xi, yi]) => field.setHole(xi, yi, true)),
  },
  range: range(),
})
