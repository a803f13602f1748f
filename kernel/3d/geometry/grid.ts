// A heightfield is searched as the grid that it is. Before scaling, its samples are a unit apart.
import { foundParts } from '../../base/geometry-results'
import { getX, getY, getZ, max4, maxF32, min4, minF32, splat, vector, zero } from '../../base/simd'
import { Mesh } from './records'

/** The column and row of the cell that is nearest to a point, as integers in lanes x and y. @inline */
export function cellAt(grid: Mesh, point: v128): v128 {
  const last = vector(<f32>(grid.columns - 2), <f32>(grid.rows - 2), 0)
  return i32x4.trunc_sat_f32x4_s(min4(last, max4(zero(), point)))
}

/** @inline */
export function columnOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 0)
}

/** @inline */
export function rowOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 1)
}

/** Whether some heights from a range lie among those of a triangle. @inline */
function spans(low: f32, high: f32, p: f32, q: f32, r: f32): bool {
  return minF32(p, minF32(q, r)) <= high && maxF32(p, maxF32(q, r)) >= low
}

/** A bit for each of a cell's two triangles that reaches a range of heights. */
export function trianglesBetween(grid: Mesh, column: i32, row: i32, low: f32, high: f32): i32 {
  const here = column * grid.rows + row
  const east = grid.height(here + grid.rows)
  const north = grid.height(here + 1)
  const lower = spans(low, high, grid.height(here), east, north)
  const upper = spans(low, high, grid.height(here + grid.rows + 1), east, north)
  return (lower || upper) && !grid.isHole(here) ? i32(lower) | (i32(upper) << 1) : 0
}

/** Adds to `foundParts` the triangles that may reach a box. */
export function findCells(grid: Mesh, lower: v128, upper: v128): void {
  const first = cellAt(grid, lower)
  const last = cellAt(grid, upper)
  for (let column = columnOf(first); column <= columnOf(last); column++) {
    for (let row = rowOf(first); row <= rowOf(last); row++) {
      const reached = trianglesBetween(grid, column, row, getZ(lower), getZ(upper))
      const diagonal = <f32>(column + row + 1)
      const triangle = 2 * (column * (grid.rows - 1) + row)
      if (reached & 1 && getX(lower) + getY(lower) <= diagonal) foundParts.push<i32>(triangle)
      if (reached & 2 && getX(upper) + getY(upper) >= diagonal) foundParts.push<i32>(triangle + 1)
    }
  }
}

/** Whether a hole lies within a cell of a box. */
export function isNearHole(grid: Mesh, lower: v128, upper: v128): bool {
  const first = cellAt(grid, lower - splat(1))
  const last = cellAt(grid, upper + splat(1))
  for (let column = columnOf(first); column <= columnOf(last); column++) {
    for (let row = rowOf(first); row <= rowOf(last); row++) if (grid.isHole(column * grid.rows + row)) return true
  }
  return false
}

export const TRIANGLES_ROUND_SAMPLE = 6

/** One of the triangles that share a sample, or -1 if that one is missing. */
export function triangleRoundSample(grid: Mesh, sample: i32, index: i32): i32 {
  // They are the lower one of the sample's own cell, both of the cell before it along each axis, and the upper one of the last.
  const back = (index + 1) >> 1
  const column = sample / grid.rows - (back & 1)
  const row = (sample % grid.rows) - (back >> 1)
  if (<u32>column > <u32>(grid.columns - 2) || <u32>row > <u32>(grid.rows - 2)) return -1
  return grid.isHole(column * grid.rows + row) ? -1 : 2 * (column * (grid.rows - 1) + row) + (index & 1)
}
