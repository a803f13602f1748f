// A world as plain data. Saving only reads: it tells the kernel of no edit, so it changes no later bit.
import { bodyCore } from '../body/body'
import type { WorldCore } from '../world/world-core'
import type { Dialect } from './dialect'
import { list, type Loose, newLinks, record, reference, unsaveable } from './fields'
import { catalogue, formatOf, VERSION } from './format'
import { jointList } from './joint-list'
import { checkSavingOptions } from './options'
import { SharedShapes } from './shared-shapes'

/** A world as plain JSON data. */
export interface SavedWorld {
  version: number
  dimension: number
  [key: string]: unknown
}

function checkSaveable({ world, tables }: Loose, dialect: Dialect): void {
  if (world.narrowphase.constructor !== dialect.Narrowphase) unsaveable('narrowphase', 'it is not the built-in one')
  if (tables.settings.values.broadphase.kind === 'user') unsaveable('broadphase', 'it has methods of its own')
  if (world.subsystems.length) unsaveable('subsystems[0]', 'it is code')
  if (world.solver.equations.length) unsaveable('solver.equations[0]', 'it was added by hand')
}

function placesIn<T>(list: readonly T[], items: readonly T[]): number[] {
  const places = new Map(list.map((item, index) => [item, index]))
  return items.map((item) => places.get(item)!)
}

/** @internal With `isExact`, every setting comes back with the very same bits. */
export function saveWorld(core: WorldCore, dialect: Dialect, options?: unknown, isExact = false): SavedWorld {
  const { shared } = checkSavingOptions(core.dimension, options)
  checkSaveable(core, dialect)
  const world: Loose = core.world
  const { bodies, joints } = core.tables
  const format = formatOf(dialect)
  const links = newLinks(isExact)
  bodies.list.inspect()
  const members = bodies.list.listedCores
  const added = [...bodies.list.upcomingCores]
  for (const { body } of members) reference('body').write(body, '', links)

  // Each list is written after all that can refer to it.
  const head = record({
    ...format.settings,
    defaultMaterial: reference('material'),
    defaultContactMaterial: format.defaultContactMaterial,
    contactMaterials: { ...list(format.contactMaterial), usual: [], get: () => world.contactmaterials },
  }).write(world, '', links) as object

  const attachments = core.attachments.turns.map(({ attachment, listenersBefore }, index) => ({
    ...(format.attachment.write(attachment.owner, `attachments[${index}]`, links) as object),
    ...(listenersBefore === null ? { manual: true } : listenersBefore > 0 && { listenersBefore }),
  }))
  const listed = joints.listedCores.map(({ constraint }) => constraint)
  const constraints = jointList(format.joint).write(listed, 'constraints', links)

  const savedBodies: Loose = catalogue('body', format.body).write(links.body.keys(), 'bodies', links)
  Array.from(links.body.keys(), bodyCore).forEach((body, index) => {
    if (index < members.length) return
    savedBodies[index].inWorld = false
    // A joint hangs from a body that was never added, but lets go of one that was taken out.
    if (body.host === bodies || joints.wasRemoved(body)) savedBodies[index].removed = true
  })
  const shapes = catalogue('shape', new SharedShapes(shared, format.shape)).write(links.shape.keys(), 'shapes', links)
  return {
    version: VERSION,
    dimension: dialect.axes,
    ...head,
    materials: catalogue('material', format.material).write(links.material.keys(), 'materials', links),
    shapes,
    bodies: savedBodies,
    ...(members.some((body, index) => body !== added[index]) && { addingOrder: placesIn(members, added) }),
    constraints,
    ...(attachments.length > 0 && { attachments }),
  }
}
