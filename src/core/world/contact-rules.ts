import { SLEEP_STATE } from '../../bridge/body-record'
import { BodyType, SleepState } from '../../bridge/generated/layout'
import type { RuleFields } from '../../bridge/world-record'
import { type ContactMaterial, RIGID_STIFFNESS } from '../materials/contact-material'
import type { Material } from '../materials/material'
import type { Simulation } from './simulation'

/** Zero means rigid to the kernel, so a stiffness of zero becomes the softest that it can take. */
const softened = (stiffness: number): number => (stiffness >= RIGID_STIFFNESS ? 0 : Math.max(stiffness, 1e-9))

function ruleOf(source: ContactMaterial, first: number, second: number): RuleFields {
  return {
    first: Math.min(first, second),
    second: Math.max(first, second),
    friction: source.friction,
    restitution: source.restitution,
    rollingResistance: source.rollingResistance,
    stiffness: softened(source.contactEquationStiffness),
    relaxation: source.contactEquationRelaxation,
    frictionStiffness: softened(source.frictionEquationStiffness),
    frictionRelaxation: source.frictionEquationRelaxation,
  }
}

/** What rested on the old friction may not rest on the new. */
function wakeUsersOf({ colliders, kernel, events }: Simulation, ids: ReadonlySet<number>): void {
  const changed = new Set<Material | null>()
  for (const [material, id] of colliders.materials.addresses) if (ids.has(id)) changed.add(material)
  for (const collider of colliders.byId) {
    if (collider === null || !(changed.has(collider.material) || changed.has(collider.bodyMaterial))) continue
    const { core, address } = collider
    const isAwake = core.settings.type === BodyType.Dynamic && core.read(SLEEP_STATE) !== SleepState.Sleeping
    if (!isAwake) kernel.exports.colliderEdited(address)
  }
  events.drain()
}

/** Tells the kernel the present values of all materials and contact materials. Only a real change counts as an edit. */
export function writeMaterials(simulation: Simulation): void {
  const { record, settings, kernel } = simulation
  const { materials } = simulation.colliders
  kernel.reserve(256 * settings.contactMaterials.length)
  const rules = new Map<string, RuleFields>()
  const held: Material[] = []
  for (const { source, pair } of settings.contactMaterials) {
    const rule = ruleOf(source, materials.acquire(pair[0]), materials.acquire(pair[1]))
    held.push(...pair)
    rules.set(`${rule.first} ${rule.second}`, rule)
  }
  for (const material of simulation.ruleMaterials) materials.release(material)
  simulation.ruleMaterials = held
  const sorted = [...rules.values()].sort((a, b) => a.first - b.first || a.second - b.second)
  const changed = new Set([
    ...record.writeRules([ruleOf(settings.defaultContactMaterial, 0, 0), ...sorted]),
    ...materials.refresh(),
  ])
  if (changed.size === 0) return
  record.materialsChanged()
  wakeUsersOf(simulation, changed)
}
