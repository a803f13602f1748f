import {
  ConeTwistConstraint,
  DistanceConstraint,
  HingeConstraint,
  LockConstraint,
  PointToPointConstraint,
} from '../../3d'
import { keepWrites } from './leniency'

/**
 * A subclass of a joint may put its own equations under the built-in names. As in cannon-es, what is solved is the list
 * `equations`, and the names only point into it.
 */
export function openEquationFields(): void {
  keepWrites(PointToPointConstraint, ['equationX', 'equationY', 'equationZ'])
  keepWrites(DistanceConstraint, ['distanceEquation'])
  keepWrites(HingeConstraint, ['rotationalEquation1', 'rotationalEquation2', 'motorEquation'])
  keepWrites(LockConstraint, ['rotationalEquation1', 'rotationalEquation2', 'rotationalEquation3'])
  keepWrites(ConeTwistConstraint, ['coneEquation', 'twistEquation'])
}
