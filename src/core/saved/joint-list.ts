// The list of a saved world's constraints. A gear refers to its joints by `id`, wherever in the list they are.
import { findCore } from '../hidden'
import { GearCore } from '../joints/gear-core'
import { expected, pathTo } from './errors'
import { type Field, type Loose, reference } from './fields'

/** Written from `world.constraints`. A joint that is not there, but that a gear or a vehicle has, gets `inWorld: false`. */
export function jointList(joint: Field): Field {
  return {
    read(data, path, links) {
      if (!Array.isArray(data)) expected(path, 'an array', data)
      const entries: Loose[] = Array.from(data)
      const joints: unknown[] = []
      for (const readsGears of [false, true]) {
        entries.forEach((entry, index) => {
          if ((entry?.type === 'Gear') !== readsGears) return
          joints[index] = joint.read(entry, pathTo(path, index), links)
          if (links.joint.has(entry.id))
            expected(pathTo(pathTo(path, index), 'id'), 'unlike that of any other joint', entry.id, RangeError)
          if (entry.id !== undefined) links.joint.set(entry.id, joints[index])
        })
      }
      return joints
    },

    write(constraints: readonly object[], path, links) {
      for (const constraint of [...constraints, ...links.joint.keys()]) {
        for (const geared of findCore(constraint, GearCore)?.joints ?? [])
          reference('joint').write(geared.constraint, path, links)
      }
      return Array.from(new Set([...constraints, ...links.joint.keys()]), (constraint, index) => ({
        ...(links.joint.has(constraint) && { id: links.joint.get(constraint) }),
        ...(joint.write(constraint, pathTo(path, index), links) as object),
        ...(index >= constraints.length && { inWorld: false }),
      }))
    },
  }
}
