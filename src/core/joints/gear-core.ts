import { BodyType } from '../../bridge/generated/layout'
import { bodyCore } from '../body/body'
import type { SolverBody } from '../body/solver-body'
import type { JointSettings } from './definition'
import { JointCore } from './joint-core'
import type { JointTypes } from './types'

export interface GearSettings<T extends JointTypes = JointTypes> extends JointSettings<T> {
  ratio: number
  /** What it holds A + ratio · B at. Null while it is out of mesh: the next step in which it acts finds the value. */
  offset: number | null
}

/** Two hinges or sliders. */
export type GearedJoints = readonly [JointCore, JointCore]

function mobilityOf(body: SolverBody): number {
  if (!bodyCore(body).host) return 0
  return body.type === BodyType.Dynamic ? 4 : body.type === BodyType.Kinematic ? 2 : 1
}

/**
 * A body of each joint, and not the same one. They tie the gear into its island, so they are the most mobile that there
 * are. Of equals it takes a `bodyB`, which is usually the wheel.
 */
export function gearBodiesOf([jointA, jointB]: GearedJoints): [SolverBody, SolverBody] {
  let best: [SolverBody, SolverBody] = [jointA.bodyB, jointB.bodyB]
  let greatest = -1
  for (const a of [jointA.bodyB, jointA.bodyA]) {
    for (const b of [jointB.bodyB, jointB.bodyA]) {
      const mobility = mobilityOf(a) + mobilityOf(b)
      if (a === b || mobility <= greatest) continue
      best = [a, b]
      greatest = mobility
    }
  }
  return best
}

/** The inside of a gear. `GearTrain` keeps it in step with its two joints. */
export class GearCore<T extends JointTypes = JointTypes> extends JointCore<T, GearSettings<T>> {
  /** Its constraint's constructor sets them, once. */
  joints!: GearedJoints

  /** Whether the kernel has both joints at work in the gear's own world. Their edits must have been flushed. */
  get areJointsReady(): boolean {
    return this.joints.every(({ host, record, isEnabled }) => host === this.host && record !== null && isEnabled)
  }

  /** A + ratio · B, as the bodies stand. */
  get value(): number {
    const [a, b] = this.joints.map((joint) => joint.definition.coordinate!.read(joint))
    return a + this.settings.ratio * b
  }

  /** What its row measures when `value` is zero. */
  get zero(): number {
    const [a, b] = this.joints.map(({ definition, settings }) => definition.coordinate!.zeroOf?.(settings) ?? 0)
    return a + this.settings.ratio * b
  }
}
