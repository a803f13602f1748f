import { brief } from '../../lib/env.js'
import { error } from './figures.js'
import { stream } from './random.js'

/** The runs in which the original must agree with itself for a scene to count. */
const TWINS = [{ nudge: 1 }, { nudge: -1, effort: 2 }]

/**
 * Plays scene `index` of a family on the original and, unless the original is unsure of it, on the subject.
 * `stage(library, effort, family)` makes an empty world. The subject is `{ library, nudge }`.
 */
export function judge({ stage, original, subject, seed }, family, index) {
  const draw = (nudge) => family.draw(stream(`${seed}/${family.name}/${index}`, nudge))
  const play = ({ library = original, nudge = 0, effort = 1, changes }) =>
    family.play(() => stage(library, effort, family), { ...draw(nudge), ...changes })

  const parameters = draw(0)
  const wanted = play({})
  const truth = family.truth?.(parameters, play, original) ?? {}
  const compare = (figures) =>
    Object.entries(family.figures).map(([name, rule]) => {
      const accepted = name in truth ? [wanted[name], truth[name]] : [wanted[name]]
      return { name, accepted, got: figures[name], error: error(rule, accepted, figures[name]) }
    })

  for (const twin of TWINS) {
    const rows = compare(play(twin))
    if (rows.some((row) => row.error > 0.5)) return { index, parameters, rows, verdict: 'discarded' }
  }
  try {
    const rows = compare(play(subject))
    return { index, parameters, rows, verdict: rows.every((row) => row.error <= 1) ? 'passed' : 'failed' }
  } catch (thrown) {
    return { index, parameters, rows: compare({}), verdict: 'failed', thrown: brief(thrown) }
  }
}
