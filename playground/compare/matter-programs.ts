// Each program is given either matter-js or clatter-physics/matter. Both fill 800 by 800 pixels.
import type * as Original from 'matter-js'

export type Library = typeof Original

export interface Program {
  engine: Original.Engine
  report(): string
}

export function pile({ Bodies, Composite, Engine }: Library): Program {
  const engine = Engine.create()
  const walls = [
    [400, 880, 960, 200],
    [-80, 300, 200, 1000],
    [880, 300, 200, 1000],
  ]
  Composite.add(
    engine.world,
    walls.map(([x, y, width, height]) => Bodies.rectangle(x, y, width, height, { isStatic: true })),
  )
  for (let i = 0; i < 1500; i++) {
    const row = Math.floor(i / 36)
    const [x, y] = [45 + 20 * (i % 36) + 7 * (row % 2), 700 - 20 * row]
    Composite.add(engine.world, i % 5 < 2 ? Bodies.circle(x, y, 8) : Bodies.rectangle(x, y, 15, 15))
  }
  return { engine, report: () => '1,500 bodies' }
}

export function wall({ Bodies, Body, Composite, Engine, Events }: Library): Program {
  const engine = Engine.create()
  Composite.add(engine.world, Bodies.rectangle(400, 880, 4000, 200, { isStatic: true }))
  Composite.add(engine.world, Bodies.rectangle(980, 400, 400, 800, { isStatic: true }))
  Composite.add(engine.world, Bodies.rectangle(500, 480, 6, 600, { isStatic: true }))

  const balls: Original.Body[] = []
  let frame = 0
  Events.on(engine, 'beforeUpdate', () => {
    if (frame++ % 15 > 0 || balls.length === 60) return
    const ball = Bodies.circle(20, 260 + ((balls.length * 97) % 300), 10, {
      restitution: 0.1,
      render: { fillStyle: '#ff6b4a' },
    })
    Body.setVelocity(ball, { x: 60 + (balls.length % 7) * 5, y: 0 })
    Composite.add(engine.world, ball)
    balls.push(ball)
  })
  const through = (): number => balls.filter((ball) => ball.position.x > 500).length
  return { engine, report: () => `${through()} of ${balls.length} balls went through` }
}
