import { GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase, type World } from 'clatter-physics/2d'
import GUI, { type Controller } from 'lil-gui'
import type { AnyWorld } from '../../scenes/scene'
import { find } from '../dom'
import { verticalAxis } from '../framing'
import { addThreadsSetting } from './threads'

/** These carry over from one scene to the next. */
export const overlays = {
  shapes: true,
  joints: true,
  contacts: false,
  bounds: false,
  centersOfMass: false,
  broadphase: false,
}

// Both dimensions export the same four classes.
const BROADPHASES = {
  Tree: TreeBroadphase,
  Grid: GridBroadphase,
  'Sweep and prune': SAPBroadphase,
  Naive: NaiveBroadphase,
}
type BroadphaseName = keyof typeof BROADPHASES
const BROADPHASE_NAMES = Object.keys(BROADPHASES) as BroadphaseName[]

/** The values that the user has given to a world's settings, by name. They outlast a rewind and a restart. */
export type Choices = Map<string, unknown>

/** The settings that are not plain fields. Lengths are in metres. */
function adapterFor(world: World, vertical: 'x' | 'y'): { method: BroadphaseName; cellSize: number; gravity: number } {
  const grid = (): GridBroadphase | undefined =>
    world.broadphase instanceof GridBroadphase ? world.broadphase : undefined
  return {
    get method() {
      return BROADPHASE_NAMES.find((name) => world.broadphase instanceof BROADPHASES[name])!
    },
    set method(name) {
      world.broadphase = new BROADPHASES[name]()
    },
    get cellSize() {
      return grid() ? grid()!.cellSize / world.unitsPerMeter : new GridBroadphase().cellSize
    },
    set cellSize(metres) {
      if (grid()) grid()!.cellSize = metres * world.unitsPerMeter
    },
    get gravity() {
      return world.gravity[vertical] / world.unitsPerMeter
    },
    set gravity(acceleration) {
      world.gravity[vertical] = acceleration * world.unitsPerMeter
    },
  }
}

/** The Settings panel. Each control reads from the world and writes straight to it. */
export class Settings {
  readonly #gui = new GUI({ container: find('#settings'), title: 'Settings' })
  /** Of the world's own settings. */
  readonly #controls: Controller[]
  readonly #cellSize: Controller
  readonly #method: Controller

  constructor(
    anyWorld: AnyWorld,
    private readonly choices: Choices,
  ) {
    // What it uses of a world is the same in both dimensions.
    const world = anyWorld as World
    const gui = this.#gui
    gui.$title.hidden = true
    const vertical = 'xyz'[verticalAxis(world)] as 'x' | 'y'
    const adapter = adapterFor(world, vertical)

    const show = gui.addFolder('Show')
    for (const key of Object.keys(overlays) as (keyof typeof overlays)[]) show.add(overlays, key)

    const [pairs, solver, rules] = ['Finding pairs', 'Solver', 'World'].map((title) => gui.addFolder(title))
    this.#controls = [
      (this.#method = pairs.add(adapter, 'method', BROADPHASE_NAMES)),
      (this.#cellSize = pairs.add(adapter, 'cellSize', 0.4, 5, 0.1).name('grid cell, m')),
      solver.add(world.solver, 'substeps', 1, 16, 1),
      solver.add(world.solver, 'iterations', 1, 64, 1),
      solver.add(world.solver, 'tolerance', [0, 1e-7, 1e-3, 1]),
      rules.add(adapter, 'gravity', -30, 30, 0.01).name(`gravity ${vertical}, m/s²`),
      rules.add(world.defaultContactMaterial, 'friction', 0, 1.5, 0.05),
      rules.add(world.defaultContactMaterial, 'restitution', 0, 1, 0.05),
      rules.add(world, 'allowSleep'),
    ]
    for (const control of this.#controls) {
      control.onChange((value: unknown) => {
        choices.set(control.property, value)
        // No broadphase changes what happens, so its overlay is all that there is to see.
        if (control.parent === pairs) overlays.broadphase = true
        this.applyChoices()
      })
    }
    addThreadsSetting(solver)

    const reset = (): void => {
      for (const { property, initialValue } of this.#controls) choices.set(property, initialValue)
      this.applyChoices()
    }
    gui.add({ reset }, 'reset').name('Reset my changes')
    this.applyChoices()
  }

  /** A restore takes the world's settings back with all else. This puts the user's in force again. */
  applyChoices(): void {
    for (const control of this.#controls) {
      const value = this.choices.get(control.property) ?? control.getValue()
      if (value !== control.getValue()) Object.assign(control.object, { [control.property]: value })
    }
    this.#cellSize.show(this.#method.getValue() === 'Grid')
    for (const control of this.#gui.controllersRecursive()) control.updateDisplay()
  }

  close(): void {
    this.#gui.destroy()
  }
}
