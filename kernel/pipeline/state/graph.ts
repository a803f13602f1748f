// The colours of the constraints that are being solved, and their order within each.
import { List } from '../../base/list'
import { Body } from '../../base/records/body'
import { Constraint } from '../../base/records/constraint'
import { Joint, nextJointOf } from '../../base/records/joint'
import { Manifold, nextPairOf } from '../../base/records/pair'
import { jointNeedsSolving } from '../islands/waking'
import { manifoldNeedsSolving } from '../narrowphase/manifolds'
import { colourList, contactColours, jointColours, OVERFLOW, takeColour } from '../solver/graph'
import { itemToWrite, transferJoint, transferManifold } from './references'
import { isReading, require, transferCount } from './stream'

function place(constraint: Constraint, colours: List, colour: i32): void {
  const a = constraint.bodyA
  const b = constraint.bodyB
  require(constraint.graphIndex < 0 && (!a.island || !b.island || a.island === b.island))
  require(colour === OVERFLOW || !((a.colours | b.colours) & (1 << colour)))
  takeColour(constraint, colours, colour)
}

function transferColour(colours: List, colour: i32): void {
  const list = colourList(colours, colour)
  const count = transferCount(list.length)
  for (let i = 0; i < count; i++) {
    const constraint: Constraint =
      colours === jointColours
        ? <Constraint>transferJoint(itemToWrite<Joint | null>(list, i))
        : <Constraint>transferManifold(itemToWrite<Manifold | null>(list, i))
    if (isReading()) place(constraint, colours, colour)
  }
}

export function transferGraph(): void {
  for (let colour = 0; colour <= OVERFLOW; colour++) {
    transferColour(contactColours, colour)
    transferColour(jointColours, colour)
  }
}

/** Of a body, once the graph has been read. */
export function requireConstraintsSolved(body: Body): void {
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next)
      require(manifold.graphIndex >= 0 === manifoldNeedsSolving(manifold))
  }
  for (let joint = body.firstJoint; joint; joint = nextJointOf(joint!, body))
    require(joint.graphIndex >= 0 === jointNeedsSolving(joint))
}
