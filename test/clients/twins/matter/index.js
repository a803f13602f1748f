import * as events from './events.js'
import * as links from './links.js'
import * as loose from './loose.js'
import * as obstacles from './obstacles.js'
import * as players from './players.js'
import * as springs from './springs.js'
import * as steered from './steered.js'

export { stage } from './stage.js'
export const families = [players, obstacles, events, loose, springs, links, steered].flatMap((group) => group.families)

/** Turns a copy of the original into an engine that moves nothing. */
export function inert(Matter) {
  Matter.Engine.update = (engine) => engine
  return Matter
}
