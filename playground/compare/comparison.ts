import type { Activity } from '../activity'
import { element, find } from '../dom'

/** The steps that a shown time is the mean of. */
const STEPS_AVERAGED = 30

/** One half of a comparison. */
export interface Side {
  step(): void
  draw(): void
  report(): string
  close?(): void
}

/** Runs the same program on each library, one step each in turn, and shows what a step costs on each. */
export function sideBySide<Library>(
  libraries: Record<string, Library>,
  start: (library: Library, canvas: HTMLCanvasElement) => Side,
): Activity {
  const halves = Object.entries(libraries).map(([name, library]) => {
    const [canvas, time, report] = [element('canvas'), element('strong'), element('span')]
    const figure = element('figure', canvas, element('figcaption', name, time, report))
    return { side: start(library, canvas), figure, time, report, stepTimes: [] as number[] }
  })
  find('#stage').append(...halves.map(({ figure }) => figure))
  return {
    step() {
      for (const { side, stepTimes } of halves) {
        const before = performance.now()
        side.step()
        if (stepTimes.push(performance.now() - before) > STEPS_AVERAGED) stepTimes.shift()
      }
    },
    draw() {
      for (const { side, time, report, stepTimes } of halves) {
        side.draw()
        time.textContent = `${stepTimes.reduce((mean, ms) => mean + ms / stepTimes.length, 0).toFixed(2)} ms per step`
        report.textContent = side.report()
      }
    },
    close() {
      for (const { side, figure } of halves) {
        side.close?.()
        figure.remove()
      }
    },
  }
}
