// Runs a program on Rapier and on the module under test, and compares the figures that it records.
import { brief } from '../../lib/env.js'

/** A number, a vector, a quaternion or an array of those, as a flat array. Anything else gives a NaN. */
function numbers(value) {
  if (typeof value === 'number') return [value]
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return [...value].flatMap(numbers)
  return value?.x === undefined ? [NaN] : [value.x, value.y, value.z, ...(value.w === undefined ? [] : [value.w])]
}

function gap({ value, isRotation }, target) {
  if (value.length !== target.length) return NaN
  const from = (sign) => Math.max(0, ...value.map((n, i) => Math.abs(n - sign * target[i])))
  return isRotation ? Math.min(from(1), from(-1)) : from(1)
}

const show = (value) =>
  Array.isArray(value) ? `(${value.map((n) => Number(Number(n).toFixed(4))).join(', ')})` : value

async function record(run) {
  const figures = new Map()
  const keep = (name, figure) => {
    if (figures.has(name)) throw new Error(`two figures are called "${name}"`)
    figures.set(name, figure)
  }
  await run({
    /** Each component is within `tolerance` of Rapier's or of `textbook`, or else closer to `textbook` than Rapier is. */
    near(name, value, tolerance, textbook) {
      const isRotation = value?.w !== undefined
      keep(name, {
        value: numbers(value),
        tolerance,
        isRotation,
        textbook: textbook === undefined ? undefined : numbers(textbook),
      })
    },
    /** The same as on Rapier, as JSON. */
    same: (name, value) =>
      keep(name, { value: JSON.stringify(value, (_, part) => (part === undefined ? 'undefined' : part)) }),
    /** True on both. */
    holds: (name, value) => keep(name, { value: String(value), isClaim: true }),
  })
  return figures
}

function mismatch(want, got) {
  if (!got) return 'was not reached'
  if (want.isClaim)
    return want.value !== 'true' ? 'is not true of Rapier' : got.value === 'true' ? undefined : 'is not true'
  if (want.tolerance === undefined)
    return got.value === want.value ? undefined : `is ${got.value}, on Rapier ${want.value}`
  if (gap(got, want.value) <= want.tolerance) return
  if (want.textbook && gap(got, want.textbook) <= Math.max(want.tolerance, gap(want, want.textbook))) return
  return `is ${show(got.value)}, on Rapier ${show(want.value)} ± ${Number(want.tolerance.toPrecision(2))}`
}

/** One check for each program. `run(program, side, recorder)` plays it on one of the two `sides`: Rapier, then the module. */
export async function compare(programs, sides, run, settings, report) {
  for (const [name, program] of Object.entries(programs).filter(([key]) => settings.only.test(key))) {
    let want
    try {
      want = await record((recorder) => run(program, sides[0], recorder))
      const got = await record((recorder) => run(program, sides[1], recorder))
      const names = [...new Set([...want.keys(), ...got.keys()])]
      const problems = names.map((key) => [
        key,
        want.has(key) ? mismatch(want.get(key), got.get(key)) : 'does not occur on Rapier',
      ])
      const lines = problems.filter(([, problem]) => problem).map((words) => words.join(' '))
      const more = lines.length > 3 && !settings.verbose ? [`and ${lines.splice(3).length} more`] : []
      report.record(name, [...lines, ...more].join('; '))
      for (const [key, { value, textbook }] of got)
        report.note(`       ${key}: ${show(value)}${textbook ? ` for ${show(textbook)}` : ''}`)
    } catch (error) {
      report.record(name, `${want ? 'throws' : 'throws on Rapier'}: ${brief(error)}`)
    }
  }
}
