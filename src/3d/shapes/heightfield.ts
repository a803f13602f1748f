import { GridBlock } from '../../bridge/geometry-3d-grid'
import type { Geometry } from '../../core/geometry'
import { CORE, coreOf } from '../../core/hidden'
import { BUILD, type ShapeCore, unwrapShape } from '../../core/shape'
import { logsOf } from '../../core/shared-edits'
import { acceptsFlag, checkInteger, checkNumber, checkOptions, isWithin, refuse } from '../../core/validate'
import { Vec3 } from '../maths/vec3'
import { checkCoordinate, isList, MAX_LENGTH } from './checks'
import { MAX_TRIANGLES } from './geometry/mesh'
import type { Point } from './geometry/points'
import { GridGeometry } from './grid-geometry'
import { Shape, SHAPE_TYPES } from './shape'

export interface HeightfieldOptions {
  /** The distance between samples. The default is 1. */
  elementSize?: number
  /** The first value of the field of that name. Worked out from the heights if left out. */
  minValue?: number | null
  maxValue?: number | null
}

const OWNER = 'Heightfield'

/** While an edit of one cell calls `update()`: the grid that has it, which spares a reading of `data`. */
let edited: GridBlock | undefined

/** Takes some heights into the lowest and highest so far. Returns whether all are good: a NaN spreads to both ends. */
function widenRange(range: Float64Array, heights: ArrayLike<unknown>): boolean {
  let min = range[0]
  let max = range[1]
  // Two at a time, from both ends, since the loop itself costs as much as the tests.
  for (let first = 0, last = heights.length - 1; first <= last; first++, last--) {
    const a = heights[first]
    const b = heights[last]
    if (typeof a !== 'number' || typeof b !== 'number') return false
    if (a >= min && a <= max && b >= min && b <= max) continue
    min = Math.min(min, a, b)
    max = Math.max(max, a, b)
  }
  range[0] = min
  range[1] = max
  return min >= -MAX_LENGTH && max <= MAX_LENGTH
}

function gridOf(data: ArrayLike<ArrayLike<number>>, elementSize: number): GridBlock {
  if (!Array.isArray(data)) refuse(OWNER, 'data', 'an array of arrays of heights', data)
  const columns = checkInteger(OWNER, 'data.length', data.length, 1)
  if (!isList(data[0])) refuse(OWNER, 'data[0]', 'an array of heights', data[0])
  const rows = checkInteger(OWNER, 'data[0].length', data[0].length, 1)
  checkInteger(OWNER, 'the number of cells', (columns - 1) * (rows - 1), 0, MAX_TRIANGLES / 2)
  const spacing = checkNumber(OWNER, 'elementSize', elementSize, 1e-9, MAX_LENGTH / Math.max(columns, rows))
  const grid = new GridBlock(columns, rows, spacing)
  const range = Float64Array.of(Infinity, -Infinity)
  for (let column = 0; column < columns; column++) {
    const samples = data[column] as ArrayLike<number>
    if (!isList(samples) || samples.length !== rows) {
      refuse(OWNER, `data[${column}]`, `an array of ${rows}, as data[0] is`, samples)
    }
    if (!widenRange(range, samples)) {
      for (let row = 0; row < rows; row++) checkCoordinate(OWNER, `data[${column}][${row}]`, samples[row])
    }
    grid.heights.set(samples, column * rows)
  }
  grid.setRange(range[0], range[1])
  return grid
}

function gridWithCell(field: Heightfield, xi: number, yi: number): GridBlock {
  const { grid } = coreOf(field).geometry
  checkInteger(OWNER, 'xi', xi, 0, grid.columns - 2)
  checkInteger(OWNER, 'yi', yi, 0, grid.rows - 2)
  return grid
}

function announceEdit(field: Heightfield, grid: GridBlock): void {
  for (const log of logsOf(coreOf(field).audience)) log.cells++
  edited = grid
  try {
    field.update()
  } finally {
    edited = undefined
  }
}

/** Returns what the row then holds. A typed array rounds a value, or wraps it round. */
function storeHeight(data: number[][], xi: number, yi: number, value: number): number {
  let height = value
  if (isWithin(value, MAX_LENGTH)) {
    const samples = data[xi]
    const previous = samples[yi]
    samples[yi] = value
    height = samples[yi]
    if (isWithin(height, MAX_LENGTH)) return height
    samples[yi] = previous
  }
  return checkCoordinate(OWNER, `data[${xi}][${yi}]`, height)
}

/**
 * Terrain from a grid of heights: `data[i][j]` is z at x = i × elementSize, y = j × elementSize. Each cell is a lower
 * triangle, at its corner nearest to the origin, and an upper one.
 */
export class Heightfield extends Shape {
  /** @internal */
  declare readonly [CORE]: ShapeCore<GridGeometry>
  /** The array that was given. Rows that were typed arrays still are. */
  data: number[][]
  elementSize: number
  /** No height is below this. */
  minValue: number | null = null
  /** No height is above this. */
  maxValue: number | null = null

  /** Each row of `data` is an array or a typed array. */
  constructor(data: readonly ArrayLike<number>[], options: HeightfieldOptions = {}) {
    super({ type: SHAPE_TYPES.HEIGHTFIELD })
    this.data = data as number[][]
    this.elementSize = checkOptions(OWNER, options).elementSize ?? 1
    coreOf(this).build('data', 'elementSize')
    this.minValue = checkNumber(OWNER, 'minValue', options.minValue ?? this.minValue)
    this.maxValue = checkNumber(OWNER, 'maxValue', options.maxValue ?? this.maxValue)
  }

  /** Changes one height. It costs each world only the cells round it, so it may be called in a loop. */
  setHeightValueAtIndex(xi: number, yi: number, value: number): void {
    const { grid } = coreOf(this).geometry
    checkInteger(OWNER, 'xi', xi, 0, grid.columns - 1)
    checkInteger(OWNER, 'yi', yi, 0, grid.rows - 1)
    grid.setHeight(xi, yi, storeHeight(this.data, xi, yi, value))
    announceEdit(this, grid)
  }

  /** Takes the surface away from the cell that starts at `data[xi][yi]`, or gives it back. Holes outlast `update()`. */
  setHole(xi: number, yi: number, isHole: boolean = true): void {
    const grid = gridWithCell(this, xi, yi)
    acceptsFlag(OWNER, 'isHole', isHole)
    grid.setHole(xi, yi, !!isHole)
    announceEdit(this, grid)
  }

  isHole(xi: number, yi: number): boolean {
    return gridWithCell(this, xi, yi).isHole(xi, yi)
  }

  /** Writes the cell that a position is in to `result`, and says whether there is one. `clamp` takes the nearest cell. */
  getIndexOfPosition(x: number, y: number, result: number[], clamp = false): boolean {
    const lastCells = [this.data.length - 2, unwrapShape(this).data[0].length - 2]
    const cells = [x, y].map((position) => Math.floor(position / this.elementSize))
    const nearest = cells.map((cell, axis) => Math.max(0, Math.min(cell, lastCells[axis])))
    ;[result[0], result[1]] = clamp ? nearest : cells
    return result[0] === nearest[0] && result[1] === nearest[1]
  }

  getTriangle(xi: number, yi: number, upper: boolean, a: Vec3, b: Vec3, c: Vec3): void {
    const [near, far] = upper ? [1, 0] : [0, 1]
    const place = (target: Vec3, column: number, row: number): Vec3 =>
      target.set(column * this.elementSize, row * this.elementSize, this.data[column][row])
    place(a, xi + near, yi + near)
    place(b, xi + far, yi + near)
    place(c, xi + near, yi + far)
  }

  /** Finds the triangle at a position, and says whether it is an upper one. Off the grid it throws, unless `edgeClamp` is set. */
  getTriangleAt(x: number, y: number, edgeClamp: boolean, a: Vec3, b: Vec3, c: Vec3): boolean {
    if (!edgeClamp) {
      checkNumber(OWNER, 'x', x, 0, (this.data.length - 1) * this.elementSize)
      checkNumber(OWNER, 'y', y, 0, (unwrapShape(this).data[0].length - 1) * this.elementSize)
    }
    const cell: number[] = []
    this.getIndexOfPosition(checkNumber(OWNER, 'x', x), checkNumber(OWNER, 'y', y), cell, true)
    const upper = (x + y) / this.elementSize - cell[0] - cell[1] > 1
    this.getTriangle(cell[0], cell[1], upper, a, b, c)
    return upper
  }

  getNormalAt(x: number, y: number, edgeClamp = false, result = new Vec3()): Vec3 {
    const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()]
    this.getTriangleAt(x, y, edgeClamp, a, b, c)
    b.vsub(a).cross(c.vsub(a), result).normalize()
    return result
  }

  getHeightAt(x: number, y: number, edgeClamp = false): number {
    const [a, b, c] = [new Vec3(), new Vec3(), new Vec3()]
    this.getTriangleAt(x, y, edgeClamp, a, b, c)
    return a.z + ((x - a.x) / (b.x - a.x)) * (b.z - a.z) + ((y - a.y) / (c.y - a.y)) * (c.z - a.z)
  }

  override volume(): number {
    return Number.MAX_VALUE
  }

  /** @internal */
  override [BUILD](previous?: GridGeometry): Geometry<Point> {
    const isEdit = previous !== undefined && previous.grid === edited
    const geometry = isEdit
      ? new GridGeometry(previous.grid, previous)
      : new GridGeometry(gridOf(this.data, this.elementSize))
    for (const [xi, yi] of (!isEdit && previous?.grid.listHoles()) || []) {
      if (xi < geometry.grid.columns - 1 && yi < geometry.grid.rows - 1) geometry.grid.setHole(xi, yi, true)
    }
    this.minValue = geometry.grid.minHeight
    this.maxValue = geometry.grid.maxHeight
    return geometry
  }
}
