import { type Stage, TIME_STEP } from '../scenes/scene'
import type { Activity } from './activity'
import { find, setText } from './dom'
import { History } from './history'
import { Keyboard } from './keyboard'
import { Inspector } from './panels/inspector'
import { createSettings, overlays } from './panels/settings'
import { followPointer } from './views/pointer'
import type { AnyBody, View } from './views/view'

const SELECTED = '#ffffff'

/** One world on the page, with its view, its history and its panels. */
export class Session implements Activity {
  readonly #history: History
  readonly #inspector: Inspector
  readonly #settings
  readonly #keyboard?: Keyboard
  readonly #scrubber = find<HTMLInputElement>('#scrubber')

  constructor(
    readonly stage: Stage,
    readonly view: View,
    setPaused: (paused: boolean) => void,
  ) {
    const { world } = stage
    const ownJoints = new Set<unknown>(world.constraints)
    world.doProfiling = true
    this.#history = new History(world)
    this.#inspector = new Inspector(world)
    this.#settings = createSettings(world)
    if (stage.control) this.#keyboard = new Keyboard()
    followPointer(view, { onClick: (body) => this.#inspector.select(body), onDrag: () => setPaused(false) })
    this.#scrubber.onpointerdown = () => setPaused(true)
    this.#scrubber.oninput = () => {
      setPaused(true)
      this.#history.goTo(this.#scrubber.valueAsNumber)
      // A moment from the middle of a drag brings its joint back, with no pointer to let go of it.
      for (const joint of [...world.constraints]) if (!ownJoints.has(joint)) world.removeConstraint(joint as never)
      for (const control of this.#settings.controllersRecursive()) control.updateDisplay()
    }
  }

  step(): void {
    if (this.#keyboard) this.stage.control?.(this.#keyboard.take(this.view.azimuth))
    this.stage.world.step(TIME_STEP)
    this.#inspector.afterStep()
    this.#history.afterStep()
  }

  draw(): void {
    const colorOf = (body: AnyBody): string | undefined =>
      this.#inspector.selection.includes(body) ? SELECTED : this.stage.colors?.get(body)
    this.view.draw({ ...overlays, colorOf })
    this.#inspector.draw()
    this.#scrubber.max = String(this.#history.length - 1)
    this.#scrubber.valueAsNumber = this.#history.position
    setText('#time', `${this.stage.world.time.toFixed(2)} s`)
    setText('#status', this.stage.report())
  }

  close(): void {
    this.#keyboard?.close()
    this.view.close()
    this.#settings.destroy()
  }
}
