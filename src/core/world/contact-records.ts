import { touchingManifolds } from '../collision/manifolds'
import { ArrayCollisionMatrix } from '../records/array-collision-matrix'
import { OverlapKeeper } from '../records/overlap-keeper'
import type { Simulation } from './simulation'

/** What touched in this step and in the last. A world keeps these only once one of them has been asked for. */
export class ContactRecords {
  matrix = new ArrayCollisionMatrix()
  previousMatrix = new ArrayCollisionMatrix()
  readonly bodies = new OverlapKeeper()
  readonly shapes = new OverlapKeeper()

  constructor(private readonly simulation: Simulation) {
    this.tick()
    // The step before was not recorded, and the best guess is that it was like this one.
    if (simulation.stepCount > 1) this.tick()
  }

  tick(): void {
    const { bodies, shapes, previousMatrix: matrix } = this
    this.previousMatrix = this.matrix
    this.matrix = matrix
    matrix.reset()
    bodies.tick()
    shapes.tick()
    for (const { bodyA, bodyB, shapeA, shapeB } of touchingManifolds(this.simulation, false)) {
      matrix.set(bodyA, bodyB, true)
      bodies.set(bodyA.id, bodyB.id)
      shapes.set(shapeA.id, shapeB.id)
    }
  }
}
