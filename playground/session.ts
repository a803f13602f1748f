import { DragConstraint as Drag2D } from 'clatter-physics/2d'
import { DragConstraint as Drag3D } from 'clatter-physics/3d'
import { type AnyBody, type Stage, TIME_STEP } from '../scenes/scene'
import type { Activity } from './activity'
import { find, setText } from './dom'
import { History } from './history'
import { Controls } from './input/controls'
import { followKeys } from './input/keyboard'
import { Pointer } from './input/pointer'
import { createTouchPad } from './input/touch-pad'
import { Inspector } from './panels/inspector'
import { type Choices, overlays, Settings } from './panels/settings'
import { currentPool } from './panels/threads'
import { isPaused, setPaused } from './player'
import type { View } from './views/view'

const SELECTED = '#ffffff'

/** One world on the page, with its view, its history and its panels. */
export class Session implements Activity {
  readonly #history: History
  readonly #inspector: Inspector
  readonly #settings: Settings
  readonly #pointer: Pointer
  readonly #controls = new Controls()
  readonly #touchPad?: HTMLElement
  readonly #closing = new AbortController()
  readonly #scrubber = find<HTMLInputElement>('#scrubber')
  /** Those that the world came with. An opened file may have a drag of its own. */
  readonly #ownJoints: Set<unknown>

  constructor(
    readonly stage: Stage,
    readonly view: View,
    choices: Choices,
  ) {
    const { world } = stage
    world.doProfiling = true
    this.#ownJoints = new Set<unknown>(world.constraints)
    this.#history = new History(world)
    this.#settings = new Settings(world, choices)
    this.#inspector = new Inspector(world, view)
    this.#pointer = new Pointer(view, {
      onClick: (target) => this.#inspector.select(target),
      onDrag: () => setPaused(false),
    })
    find('#stage').append(view.canvas)
    if (stage.control) {
      followKeys(this.#controls, this.#closing.signal)
      find('#stage').append((this.#touchPad = createTouchPad(this.#controls, stage.hasButtons)))
    }
    this.#scrubber.onpointerdown = () => setPaused(true)
    this.#scrubber.oninput = () => this.#goTo(this.#scrubber.valueAsNumber)
  }

  step(): void {
    const { world } = this.stage
    this.stage.control?.(this.#controls.take(this.view.azimuth))
    world.threadPool = currentPool()
    world.step(TIME_STEP)
    this.view.follower.afterStep(this.#pointer.isHolding)
    this.#inspector.afterStep()
    this.#history.afterStep()
  }

  draw(): void {
    const colorOf = (body: AnyBody): string | undefined =>
      this.#inspector.isChosen(body) ? SELECTED : this.stage.colors?.get(body)
    this.view.draw({ ...overlays, colorOf })
    this.#inspector.draw()
    if (isPaused()) this.#history.keepPresent()
    this.#scrubber.max = String(this.#history.length - 1)
    this.#scrubber.valueAsNumber = this.#history.position
    setText('#time', `${this.stage.world.time.toFixed(2)} s`)
    setText('#status', this.stage.report())
  }

  /** Leaves nothing in the world held: neither by the pointer, nor by one that was down at an earlier moment. */
  letGo(): void {
    const { world } = this.stage
    this.#pointer.cancel()
    this.stage.letGo?.()
    for (const joint of [...world.constraints]) {
      const isDrag = joint instanceof Drag2D || joint instanceof Drag3D
      if (isDrag && !this.#ownJoints.has(joint)) world.removeConstraint(joint as never)
    }
  }

  close(): void {
    this.#closing.abort()
    this.#touchPad?.remove()
    this.#inspector.clear()
    this.#settings.close()
    this.view.close()
  }

  /** The scene goes back in time. What the user is doing, and has chosen, does not. */
  #goTo(position: number): void {
    setPaused(true)
    this.#history.goTo(position)
    this.letGo()
    this.#settings.applyChoices()
    this.view.follower.catchUp()
  }
}
