// What a game server asks: the cost of sending a world, and how many rooms fit on a core.
import { measure } from '../lib/launch.js'
import { isOwn, ownEngines } from '../lib/settings.js'
import { printRows } from '../lib/util.js'

const FRAME_MS = 1000 / 60
const ROOM_BODIES = 100
/** Of the scene `small`, at a scale of 1. */
const SMALL_BODIES = 60

export function bytes(settings) {
  const canSave = (engine) => isOwn(engine) || engine.adapter === 'rapier'
  const engines = settings.engines((engine) => canSave(engine) && !engine.extra).filter(canSave)
  const rows = settings
    .scenes(({ name }) => name === 'small' || name === 'pile')
    .flatMap(({ name: scene, dim }) => {
      // A room's worth of bodies, and a pile of 1,000.
      const share = { small: ROOM_BODIES / SMALL_BODIES, pile: dim === 2 ? 1 / 3 : 1 / 2 }[scene] ?? 1
      const job = { ...settings.job, scene, scale: settings.job.scale * share, probe: 'bytes' }
      return engines
        .filter((engine) => engine.dim === dim)
        .map((engine) => ({ engine: engine.name, scene, ...measure({ ...job, engine }, settings.repeats) }))
    })
  return { rows: printRows(rows) }
}

export function rooms(settings) {
  const job = { ...settings.job, scene: 'small', scale: ROOM_BODIES / SMALL_BODIES, probe: 'rooms' }
  const rows = ownEngines(settings).flatMap((engine) =>
    [10, 100, 1000].map((count) => {
      const rooms = Math.ceil(count * settings.job.scale)
      // Many rooms are their own repeats.
      const { stepMs } = measure({ ...job, engine, rooms }, rooms > 100 ? 1 : settings.repeats)
      return { engine: engine.name, rooms, stepMs, roomsAt60Hz: Math.floor(FRAME_MS / stepMs) }
    }),
  )
  return { rows: printRows(rows) }
}
