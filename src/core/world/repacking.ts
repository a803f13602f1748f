// What a world does once its memory has run out. The kernel may have stopped with any structure half changed, and
// its allocator never joins free blocks, so the cure for both is to empty it and fill it again from the objects.
import type { Simulation } from './simulation'

/** Every contact that began gets its end. Bodies' lists of pairs are whole wherever the kernel can run out. */
function endContacts({ kernel, events, roster }: Simulation): void {
  const exports = kernel.reopen()
  events.drain(false)
  // Without room for an event, none has ever been written.
  if (exports.eventData() === 0) return
  for (const { address } of roster.members) {
    for (let pair = 0; address !== 0 && (pair = exports.endNextTouch(address, pair)) !== 0;) events.drain()
  }
}

/** Empties the kernel. The bodies stay in the world, with their state in buffers of their own and no address. */
export function unpack(simulation: Simulation): void {
  const { colliders } = simulation
  endContacts(simulation)
  for (const core of simulation.roster.members) {
    core.leave()
    core.simulation = simulation
  }
  simulation.record.resetKernel()
  simulation.world.joints.forgetKernel()
  simulation.equations.forgetAll()
  simulation.poses.noteAll()
  simulation.discardEdits()
  colliders.geometries.addresses.clear()
  colliders.materials.addresses.clear()
  colliders.byId = []
  simulation.bodiesById = []
  colliders.queried = simulation.ruleMaterials = []
  simulation.seenMaterialEdits = -1
  simulation.census = null
  simulation.version++
  simulation.hasHoles = false
  simulation.isUnpacked = true
}

/** Puts the bodies that are left back into the kernel. Their joints follow with the next flush. */
export function repack(simulation: Simulation): void {
  if (simulation.kernel.isSpoilt) unpack(simulation)
  simulation.settingsEdited = true
  simulation.record.allSettingsChanged()
  simulation.record.reportsContacts = simulation.events.wantsContacts
  for (const core of simulation.roster.members) if (core.address === 0) simulation.install(core)
  simulation.isUnpacked = false
}
