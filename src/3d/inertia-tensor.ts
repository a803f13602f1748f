// A body's whole inertia tensor, about its centre of mass and along its own axes. It is nine numbers, row by row.
import { BodyEdit } from '../bridge/generated/layout'
import type { BodyCore } from '../core/body/body-core'
import { inertiaTensorOf } from '../core/body/mass'
import { diagonalise } from '../core/body/mass-distribution'
import { MAX_INERTIA } from '../core/limits'
import { acceptsNumber, acceptsObject, labelOf, type Owner, refuse, reject } from '../core/validate'

/** As a share of the trace: how far a tensor may be from a possible one. Files give only a few digits of each number. */
const ROUNDING = 1e-3

const transposed = (index: number): number => 3 * (index % 3) + Math.floor(index / 3)

function refuseTensor(owner: Owner, wanted: string, found: string): false {
  return reject(owner, new RangeError(`${labelOf(owner)}: inertiaTensor must be ${wanted}, got ${found}.`))
}

/** Null if it was refused. */
function elementsOf(core: BodyCore, matrix: { readonly elements: ArrayLike<number> }): number[] | null {
  const { body } = core
  if (!acceptsObject(body, 'inertiaTensor', matrix, 'a Mat3')) return null
  const { elements } = matrix
  if (elements?.length !== 9) return refuse(body, 'inertiaTensor.elements', 'nine numbers', elements) || null
  return Array.from(elements)
}

export function setInertiaTensor(core: BodyCore, matrix: { readonly elements: ArrayLike<number> }): void {
  const { body } = core
  const given = elementsOf(core, matrix)
  // Writing back what was read changes nothing, even if it came from an `inertia` that no real body has.
  if (!given || inertiaTensorOf(core).every((element, i) => element === given[i])) return
  const accepts = (element: number, i: number): boolean =>
    acceptsNumber(body, `inertiaTensor.elements[${i}]`, element, i % 4 === 0 ? 0 : -MAX_INERTIA, MAX_INERTIA)
  if (!given.every(accepts)) return

  const trace = given[0] + given[4] + given[8]
  const odd = given.findIndex((element, i) => Math.abs(element - given[transposed(i)]) > ROUNDING * trace)
  if (odd >= 0) {
    const found = [odd, transposed(odd)].map((i) => `${given[i]} at [${i}]`)
    return void refuseTensor(body, 'symmetric', found.join(' and '))
  }
  const tensor = given.map((element, i) => (element + given[transposed(i)]) / 2)
  const { moments } = diagonalise(tensor)
  // Ix + Iy − Iz = 2 ∫ z² dm ≥ 0, and so on. The three together also keep every moment from being negative.
  if (Math.max(...moments) > (0.5 + ROUNDING) * trace) {
    const wanted = 'that of a real body, whose greatest principal moment is at most the sum of the other two'
    return void refuseTensor(body, wanted, `${Math.max(...moments)} of a total of ${trace}`)
  }
  storeInertiaTensor(core, tensor)
}

/** It must be symmetric. */
export function storeInertiaTensor(core: BodyCore, tensor: readonly number[]): void {
  const { settings } = core
  const hasProducts = tensor[1] !== 0 || tensor[2] !== 0 || tensor[5] !== 0
  settings.inertia = [tensor[0], tensor[4], tensor[8]]
  settings.fullInertia = hasProducts ? { tensor, ...diagonalise(tensor) } : null
  core.mark(BodyEdit.Properties)
}
