import * as events from './events.js'
import * as players from './players.js'
import * as steered from './steered.js'
import * as thrown from './thrown.js'
import * as vehicles from './vehicles.js'

export { stage } from './stage.js'
export const families = [players, thrown, vehicles, steered, events].flatMap((group) => group.families)

/** The original, with a world that moves nothing. */
export const inert = (C) => ({
  ...C,
  World: class extends C.World {
    step() {}
  },
})
