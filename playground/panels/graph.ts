import type { AnyWorld } from '../../scenes/scene'
import { element, find } from '../dom'

const PHASES = [
  { key: 'broadphase', label: 'Finding pairs', color: '#6ea8fe' },
  { key: 'narrowphase', label: 'Contacts', color: '#4cc9b0' },
  { key: 'makeContactConstraints', label: 'Listeners', color: '#b79cf2' },
  { key: 'solve', label: 'Solver', color: '#f6bd60' },
  { key: 'integrate', label: 'Moving, casts, sleep', color: '#ff6b4a' },
] as const
const STEPS_SHOWN = 150

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

/** A stacked bar for each recent step, and the mean time of each phase. */
export class Graph {
  readonly #steps: number[][] = []
  readonly #means = PHASES.map(() => element('dd'))

  constructor() {
    const rows = PHASES.flatMap(({ label, color }, i) => {
      const term = element('dt', label)
      term.style.setProperty('--swatch', color)
      return [term, this.#means[i]]
    })
    find('#phases').replaceChildren(...rows)
  }

  add(profile: AnyWorld['profile']): void {
    if (this.#steps.push(PHASES.map(({ key }) => profile[key])) > STEPS_SHOWN) this.#steps.shift()
  }

  draw(): void {
    const canvas = find<HTMLCanvasElement>('#graph')
    const context = canvas.getContext('2d')!
    const steps = this.#steps
    // The scale ignores the slowest few steps, or one pause of the browser would flatten the rest.
    const typical = steps.map(sum).sort((a, b) => a - b)[Math.floor(0.95 * steps.length)] ?? 0
    const top = 2 ** Math.ceil(Math.log2(Math.max(0.5, 1.2 * typical)))
    const width = canvas.width / STEPS_SHOWN
    context.clearRect(0, 0, canvas.width, canvas.height)
    steps.forEach((times, step) => {
      let y = canvas.height
      times.forEach((time, phase) => {
        const height = (time / top) * canvas.height
        context.fillStyle = PHASES[phase].color
        context.fillRect(step * width, (y -= height), width, height)
      })
    })
    context.font = '22px system-ui, sans-serif'
    context.clearRect(0, 0, context.measureText(`${top} ms`).width + 24, 40)
    context.fillStyle = '#e6ebf2'
    context.fillText(`${top} ms`, 12, 28)
    this.#means.forEach((cell, phase) => {
      cell.textContent = `${(sum(steps.map((times) => times[phase])) / (steps.length || 1)).toFixed(2)} ms`
    })
  }
}
