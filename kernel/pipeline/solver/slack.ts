// A contact that bears a load F overlaps by d = F / k. When its island is refined, k grows, and the same overlap would
// throw the load. So the springs are made shorter by the slack d (1 − k / k′), which leaves their force as it was, and
// they grow back slowly. Whatever is loaded on in the meantime meets the stiffer spring.
import { sharedScratch } from '../../base/context'
import { List } from '../../base/list'
import { Body } from '../../base/records/body'
import { Manifold, minSeparationIn, nextPairOf, partnerIn, pointOf } from '../../base/records/pair'
import { world } from '../../base/records/world'
import { maxF32, minF32, xyz } from '../../base/simd'
import { STRAIN_MEMORY, STRAIN_TOLERANCE } from '../../base/tolerances'
import { islandOfConstraint } from '../islands/islands'
import { responseOf } from './points'
import { contactComplianceWith, sizeOfContact } from './strain'

/** The manifolds whose separations have their slack added. */
const slackened = sharedScratch<List>()

/** The mean overlap of the points that bear its load, as far as their springs explain it with this 1 / ω². */
function loadedDepthOf(manifold: Manifold, compliance: f32): f32 {
  let depth: f32 = 0
  let count: f32 = 0
  for (let i = 0; i < <i32>manifold.count; i++) {
    const point = pointOf(manifold, i)
    if (!(point.normalForce > 0)) continue
    const response =
      responseOf(manifold.bodyA, xyz(point.anchorA), manifold.normal) +
      responseOf(manifold.bodyB, xyz(point.anchorB), manifold.normal)
    depth += minF32(-point.separation - manifold.slack, point.normalForce * response * compliance)
    count++
  }
  return depth > 0 ? depth / count : 0
}

/** Of a body that is about to go up to this level. A contact between two bodies of an island is left to A. */
export function slackenContactsOf(body: Body, level: i32): void {
  const compliance = contactComplianceWith(world.substeps << body.level)
  for (let pair = body.firstPair; pair; pair = nextPairOf(pair!, body)) {
    if (pair.stiffness > 0 || (pair.bodyA !== body && pair.bodyA.island !== null)) continue
    // A contact with the ground is as stiff at level 0 as at 1: see `groundShare`.
    const before = partnerIn(pair, body).island ? body.level : max(1, body.level)
    const share: f32 = 1 - 1 / <f32>(1 << (2 * (level - before)))
    for (let manifold: Manifold | null = pair.firstManifold; manifold; manifold = manifold!.next)
      if (manifold.graphIndex >= 0) manifold.slack += share * loadedDepthOf(manifold, compliance)
  }
}

function addToSeparations(manifold: Manifold, distance: f32): void {
  for (let i = 0; i < <i32>manifold.count; i++) pointOf(manifold, i).separation += distance
}

/** Before the solve of a refined group. Slack fades as strain does, and a little more, so that it ends. */
export function applySlack(contacts: List): void {
  const share = <f32>(world.dt / (world.dt + STRAIN_MEMORY))
  for (let i = 0; i < contacts.length; i++) {
    const manifold = contacts.at<Manifold>(i)
    if (manifold.slack === 0) continue
    const left = manifold.slack - share * (manifold.slack + world.closed)
    manifold.slack = maxF32(0, minF32(left, -minSeparationIn(manifold)))
    // Asleep, it would stay sunk in.
    if (manifold.slack > STRAIN_TOLERANCE * sizeOfContact(manifold)) islandOfConstraint(manifold).isRestless = true
    addToSeparations(manifold, manifold.slack)
    slackened.push<Manifold>(manifold)
  }
}

/** After it: makes the separations true again. */
export function removeSlack(): void {
  while (slackened.length) {
    const manifold = slackened.pop<Manifold>()
    addToSeparations(manifold, -manifold.slack)
  }
}
