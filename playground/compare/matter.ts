import DropIn from 'clatter-physics/matter'
import Original from 'matter-js'
import { TIME_STEP } from '../../scenes/scene'
import type { Activity } from '../activity'
import { fitCanvas } from '../dom'
import { sideBySide } from './comparison'
import { type Library, pile, wall } from './matter-programs'

const SIZE = 800

/** Each side is drawn by its own library's `Render`. */
export function compare(name: 'pile' | 'wall'): Activity {
  const libraries = { 'matter-js': Original, 'clatter-physics/matter': DropIn as unknown as Library }
  return sideBySide(libraries, (Matter, canvas) => {
    // Colours are drawn from this, so both sides start from the same seed.
    Object.assign(Matter.Common, { _seed: 0 })
    const { engine, report } = { pile, wall }[name](Matter)
    for (const body of engine.world.bodies)
      if (body.isStatic) Object.assign(body.render, { fillStyle: '#465367', lineWidth: 0 })
    const render = Matter.Render.create({ engine, canvas, options: { wireframes: false, background: 'transparent' } })
    return {
      report,
      step: () => Matter.Engine.update(engine, 1000 * TIME_STEP),
      draw() {
        fitCanvas(canvas)
        Object.assign(render.options, { width: canvas.width, height: canvas.height })
        Matter.Render.lookAt(render, { min: { x: 0, y: 0 }, max: { x: SIZE, y: SIZE } })
        Matter.Render.world(render)
      },
    }
  })
}
