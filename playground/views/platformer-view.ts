import { type Body, Circle, type Polygon, Vec2 } from 'clatter-physics/2d'
import type { Platformer } from '../../scenes/2d/platformer'
import type { Focus } from '../../scenes/scene'
import type { Look } from './view'
import { View2D } from './view-2d'

const COLORS = { hills: '#172435', white: '#ffffff', pupil: '#10151d' }

/** The platformer: the plain view, with a face for the player and some scenery. */
export class PlatformerView extends View2D {
  constructor(
    private readonly game: Platformer,
    focus: Focus,
  ) {
    super(game, focus)
  }

  override draw(look: Look): void {
    super.draw(look)
    this.inWorldUnits(() => {
      if (look.shapes) {
        // Sensors are drawn faintly, which is too faint for the things to be won.
        for (const body of this.game.world.bodies) if (body.isTrigger) this.#fill(body, look.colorOf(body)!)
        this.#drawEyes()
      }
      // The hills go behind whatever is already there, and move half as fast.
      this.context.globalCompositeOperation = 'destination-over'
      for (let i = -6; i <= 6; i++)
        this.disc(new Vec2(8 * i + this.camera.x / 2, -8), 11.5 + 2 * Math.sin(2.4 * i), COLORS.hills)
    })
  }

  #fill(body: Body, color: string): void {
    const [shape] = body.shapes
    if (shape instanceof Circle) return this.disc(body.position, shape.radius, color)
    const { context } = this
    context.beginPath()
    for (const { x, y } of (shape as Polygon).vertices.map((vertex) => body.pointToWorldFrame(vertex)))
      context.lineTo(x, y)
    context.fillStyle = color
    context.fill()
  }

  #drawEyes(): void {
    const { position, walkVelocity, boundingRadius } = this.game.player
    const glance = Math.sign(walkVelocity.x)
    for (const side of [-0.11, 0.11]) {
      const eye = position.vadd(new Vec2(side + 0.08 * glance, boundingRadius - 0.35))
      this.disc(eye, 0.1, COLORS.white)
      this.disc(eye.vadd(new Vec2(0.04 * glance, 0)), 0.05, COLORS.pupil)
    }
  }
}
