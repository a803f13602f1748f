import { GridBroadphase, NaiveBroadphase, SAPBroadphase, TreeBroadphase, type World } from 'clatter-physics/2d'
import GUI from 'lil-gui'
import type { AnyWorld } from '../../scenes/scene'
import { find } from '../dom'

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

/** Every control reads from the world and writes straight to it. */
export function createSettings(anyWorld: AnyWorld): GUI {
  const world = anyWorld as World
  const names = Object.keys(BROADPHASES) as BroadphaseName[]
  const gui = new GUI({ container: find('#settings'), title: 'Settings' })
  gui.$title.hidden = true

  const show = gui.addFolder('Show')
  for (const key of Object.keys(overlays) as (keyof typeof overlays)[]) show.add(overlays, key)

  const choice = {
    get broadphase(): BroadphaseName {
      return names.find((name) => world.broadphase instanceof BROADPHASES[name])!
    },
    set broadphase(name: BroadphaseName) {
      world.broadphase = new BROADPHASES[name]()
    },
    get cellSize(): number {
      const grid = world.broadphase instanceof GridBroadphase ? world.broadphase : new GridBroadphase()
      return grid.cellSize / (grid === world.broadphase ? world.unitsPerMeter : 1)
    },
    set cellSize(metres: number) {
      world.broadphase = new GridBroadphase({ cellSize: metres * world.unitsPerMeter })
    },
  }
  const pairs = gui.addFolder('Finding pairs')
  pairs.add(choice, 'broadphase', names).name('method')
  pairs.add(choice, 'cellSize', 0.4, 5, 0.1).name('grid cell, m')
  pairs.onChange(() => pairs.controllers.forEach((control) => control.updateDisplay()))

  const solver = gui.addFolder('Solver')
  solver.add(world.solver, 'substeps', 1, 16, 1)
  solver.add(world.solver, 'iterations', 1, 64, 1)
  solver.add(world.solver, 'tolerance', [0, 1e-7, 1e-3, 1])

  const rules = gui.addFolder('World')
  rules.add(world.gravity, 'y', -30 * world.unitsPerMeter, 30 * world.unitsPerMeter, 0.01).name('gravity')
  rules.add(world.defaultContactMaterial, 'friction', 0, 1.5, 0.05)
  rules.add(world.defaultContactMaterial, 'restitution', 0, 1, 0.05)
  rules.add(world, 'allowSleep')
  return gui
}
