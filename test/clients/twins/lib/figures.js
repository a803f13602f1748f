// The rules that a figure is held to, and ways to get a figure from a list of readings.

/** Within `share` of the original's figure, or within `floor` of it if that is more. */
export const near = (floor, share = 0.1) => ({ floor, share })
/** As `near`, but anything lower is welcome. */
export const atMost = (floor) => ({ ...near(floor), lowerIsFine: true })
/** A count, or the number of an update where timing is the point. */
export const exactly = near(0.5, 0)

/** How far `got` lies outside the span of the accepted answers, in tolerances: up to 1 passes. */
export function error({ floor, share, lowerIsFine }, accepted, got) {
  if (![got, ...accepted].every(Number.isFinite)) return Infinity
  const low = lowerIsFine ? -Infinity : Math.min(...accepted)
  const nearest = Math.min(Math.max(got, low), Math.max(...accepted))
  return Math.abs(got - nearest) / Math.max(floor, share * Math.abs(nearest))
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

/** The mean without the highest and the lowest tenth, so that one freak throw does not decide a batch. */
export function trimmedMean(values) {
  const cut = Math.floor(values.length / 10)
  return mean(values.toSorted((a, b) => a - b).slice(cut, values.length - cut))
}

/** The period, in readings, of the first full swing about `rest`, and how far the first half swing overshoots. */
export function swing(readings, rest) {
  const offsets = readings.map((value) => value - rest)
  const crossings = offsets.flatMap((value, i) =>
    i > 0 && value * offsets[i - 1] < 0 ? [i - value / (value - offsets[i - 1])] : [],
  )
  return {
    period: crossings[2] - crossings[0],
    overshoot: Math.max(...offsets.map((value) => -Math.sign(offsets[0]) * value)),
  }
}
