// Bodies that are in no world, but that a world's joints, springs or vehicles pull on. They go back with its snapshots.
import { copyState, STATE_LENGTH } from '../../bridge/body-record'
import { Heap } from '../../bridge/heap'
import type { BodyCore } from '../body/body-core'
import { copySettings } from '../body/settings'
import { sharedEdits } from '../shared-edits'
import type { Restore } from '../sync/table'

/** Going back comes after that of the tables. One that has since joined another world is left alone. */
export function saveOutsiders(bodies: readonly BodyCore[]): Restore {
  const outsiders = [...new Set(bodies.filter(({ host }) => host === null))]
  if (outsiders.length === 0) return () => {}
  const states = new Heap(new ArrayBuffer(outsiders.length * STATE_LENGTH * Float64Array.BYTES_PER_ELEMENT))
  const settings = outsiders.map((core, i) => {
    core.applyArrayEdits()
    copyState(core.heap, core.base, states, i * STATE_LENGTH)
    return copySettings(core.settings)
  })
  return () => {
    sharedEdits.poses++
    outsiders.forEach((core, i) => {
      if (core.host !== null) return
      core.settings = copySettings(settings[i])
      core.followCentre()
      core.setSubShapes(core.settings.subShapes)
      copyState(states, i * STATE_LENGTH, core.heap, core.base)
    })
  }
}
