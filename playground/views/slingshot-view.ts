import { Body, Plane, Vec2 } from 'clatter-physics/2d'
import { BIRD_RADIUS, SLING, type Slingshot } from '../../scenes/2d/slingshot'
import type { Focus } from '../../scenes/scene'
import type { Grip, Look, Target } from './view'
import { View2D } from './view-2d'

/** A press this near the sling takes the next bird, wherever the last has got to. In metres. */
const REACH = 1.3
const FORK = [new Vec2(-0.4, 0.1), new Vec2(0.4, 0.1)].map((tip) => tip.vadd(SLING))
const COLORS = {
  bird: '#ff6b4a',
  post: '#f6bd60',
  won: '#8f7f61',
  grass: '#24483f',
  hills: '#172435',
  wood: '#a9714b',
}

/** The slingshot game: the plain view, with a sling to pull and some scenery. */
export class SlingshotView extends View2D {
  constructor(
    private readonly game: Slingshot,
    focus: Focus,
  ) {
    super(game, focus)
  }

  override targetAt(pointer: PointerEvent): Target {
    const { game } = this
    const target = super.targetAt(pointer)
    if (!game.canShoot() || this.pointAt(pointer).distanceTo(SLING) > REACH) return target
    const grip: Grip = { move: (to) => game.pull(this.pointAt(to)), release: game.release, cancel: game.letGo }
    return { ...target, grab: () => grip }
  }

  override draw(look: Look): void {
    super.draw({ ...look, colorOf: (body) => look.colorOf(body) ?? this.#colorOf(body as Body) })
    const { context } = this
    this.inWorldUnits(() => {
      context.lineCap = context.lineJoin = 'round'
      if (look.shapes) this.#drawBirds()
      // What follows goes behind whatever is already there.
      context.globalCompositeOperation = 'destination-over'
      this.#drawSling()
      for (let i = -6; i <= 6; i++) this.disc(new Vec2(7 * i + 2, -6.5), 9.5 + 1.5 * Math.sin(2.4 * i), COLORS.hills)
    })
  }

  #colorOf(body: Body): string | undefined {
    if (body === this.game.bird) return COLORS.bird
    if (this.game.posts.includes(body)) return this.game.isWon(body) ? COLORS.won : COLORS.post
    return body.shapes[0] instanceof Plane ? COLORS.grass : undefined
  }

  #drawSling(): void {
    const { bird, world } = this.game
    const isHeld = bird.type === Body.STATIC
    const crotch = new Vec2(SLING.x, 1.4)
    this.#line([FORK[0], isHeld ? bird.position : SLING, FORK[1]], 0.07, '#e6ebf2')
    for (const end of [...FORK, new Vec2(SLING.x, 0)]) this.#line([crotch, end], 0.2, COLORS.wood)
    const velocity = this.game.aim()
    if (!isHeld || velocity.isZero()) return
    for (let time = 0.06; time < 0.7; time += 0.06) {
      this.disc(
        bird.position.addScaledVector(time, velocity).addScaledVector((time * time) / 2, world.gravity),
        0.06,
        '#e6ebf2aa',
      )
    }
  }

  /** The one that is in play, and those that wait beside the sling. */
  #drawBirds(): void {
    const { bird } = this.game
    const waiting = this.game.birdsLeft() - Number(bird.type === Body.STATIC)
    for (let i = 1; i <= waiting; i++) this.#drawBird(new Vec2(SLING.x - 1.1 * i, 0.9 * BIRD_RADIUS), 0)
    this.#drawBird(bird.position, bird.angle)
  }

  #drawBird(position: Vec2, angle: number): void {
    const at = (x: number, y: number): Vec2 => position.addScaledVector(BIRD_RADIUS, new Vec2(x, y).rotate(angle))
    this.disc(at(0, 0), 0.9 * BIRD_RADIUS, COLORS.bird)
    this.disc(at(0.35, 0.3), 0.12, '#ffffff')
    this.disc(at(0.45, 0.28), 0.055, '#10151d')
    this.#line([at(0, 0.72), at(0.7, 0.48)], 0.06, '#10151d')
    this.#line([at(0.8, 0.02), at(1.25, -0.12), at(0.78, -0.28), at(0.8, 0.02)], 0.1, COLORS.post)
  }

  #line(points: Vec2[], width: number, color: string): void {
    const { context } = this
    context.beginPath()
    for (const { x, y } of points) context.lineTo(x, y)
    context.lineWidth = width
    context.strokeStyle = color
    context.stroke()
  }
}
