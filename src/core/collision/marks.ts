// Marks on a shape, by which a drop-in has the kernel pick out pairs. JavaScript then sees only those that it has a use for.
import { ColliderOption } from '../../bridge/generated/layout'
import { copyList } from '../../bridge/lists'
import type { BodyCore } from '../body/body-core'
import { coreOf } from '../hidden'
import type { ShapeBase } from '../shape'
import type { Tables } from '../sync/tables'

interface Marks {
  /** The world's `noteTouch` hears of its contacts. */
  readonly isReported: boolean
  /** For `listMarkedPairs`. */
  readonly isHooked: boolean
  readonly isWeighed: boolean
  /** One of the bits 1, 2 and 4, and those of the shapes that it has no wish to meet. A pair takes only one side's wish. */
  readonly ownClass: number
  readonly unwantedClasses: number
  /** Sixteen bits of group above sixteen of mask. Shapes that these keep apart touch, and push nothing. */
  readonly solverGroups: number
}

export function markShape(shape: ShapeBase, marks: Marks): void {
  const bits =
    (marks.isReported ? ColliderOption.Reported : 0) |
    (marks.isHooked ? ColliderOption.Hooked : 0) |
    (marks.isWeighed ? ColliderOption.Weighed : 0) |
    (marks.ownClass * ColliderOption.FirstClass) |
    (marks.unwantedClasses * ColliderOption.FirstUnwanted)
  coreOf(shape).change('marks', bits)
  coreOf(shape).change('solverGroups', marks.solverGroups | 0)
}

/** The addresses of the pairs that have an awake body, and a shape with a mark. */
export function listMarkedPairs({ kernel }: Tables, mark: 'isHooked' | 'isWeighed'): Int32Array {
  const option = mark === 'isHooked' ? ColliderOption.Hooked : ColliderOption.Weighed
  return copyList(kernel, kernel.exports.listActivePairsWith(option))
}

/** The addresses of a body's pairs, or of those that it has with a partner. Both must be in the kernel. */
export function listPairsOf({ kernel }: Tables, body: BodyCore, partner?: BodyCore): Int32Array {
  kernel.touch()
  return copyList(kernel, kernel.exports.listPairsOf(body.address, partner?.address ?? 0))
}
