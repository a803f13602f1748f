import { anyStep } from './any-step.js'
import { bounce } from './bounce.js'
import { clearPath } from './clear-path.js'
import { cover } from './cover.js'
import { drives } from './drives.js'
import { movingFrame } from './moving-frame.js'
import { neighbours } from './neighbours.js'
import { noCrush } from './no-crush.js'
import { oneFloor } from './one-floor.js'
import { overlap } from './overlap.js'
import { passive } from './passive.js'
import { rest } from './rest.js'
import { spin } from './spin.js'
import { taut } from './taut.js'

/**
 * A law has a `name`, a number of `scenes`, and a `scene` function that draws from `rand`, builds on a `stage` and
 * calls `check(name, value, limit, unit)`. `npm test` runs the first `sample` scenes. A law may be for one `dim`, or
 * `strict`, which allows no failure. Leave out any scene whose outcome is chaotic or ambiguous.
 *
 * Most limits come from the documented touching gap (5 mm), sleeping speed (0.1 m/s) and push-out speed (3 m/s).
 * A failing scene is a sample of a fault: mend the cause, not the limit.
 */
export const LAWS = [
  clearPath,
  cover,
  oneFloor,
  anyStep,
  passive,
  taut,
  neighbours,
  movingFrame,
  drives,
  noCrush,
  overlap,
  rest,
  bounce,
  spin,
]

export const DEFAULT_SEED = 1

export const appliesIn = (law, dim) => dim === (law.dim ?? dim)
