// Runs the matter-js examples headless, and judges every one by its outcome. They come from the matter-js 0.10.0
// npm package, the last to ship them, and also from the folder MATTER_EXAMPLES (0.20 style) when that is set.
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { clientPath, isEntry } from './lib/env.js'
import { loadExample } from './lib/matter.js'
import { main } from './lib/outcome.js'

export const NOTES = [
  { scenes: /^0\.10\/engine$|\/index$/, reason: 'not a scene' },
  { scenes: /\/stress4$/, reason: 'stress3 with twice the bodies, and slow on the original' },
  {
    scenes: /\/cloth$/,
    waive: /early (centre|extent)/,
    reason: 'how fast soft constraints first stretch depends on the solver',
  },
  {
    scenes: /\/chains$/,
    waive: /early (centre|extent)/,
    reason: 'the links start far from their length; how fast they snap depends on the solver',
  },
  {
    scenes: /\/(avalanche|substep)$/,
    waive: /turn/,
    reason: 'frictionless circles spin only because the original makes them polygons',
  },
  {
    scenes: /\/compositeManipulation$/,
    waive: /extent/,
    reason: 'touching boxes are scaled in zero gravity; how far they drift apart is arbitrary',
  },
  {
    scenes: /\/friction$/,
    waive: /late (centre|extent)/,
    reason: 'friction 0.001 holds a box on a slope in the original, but not under Coulomb friction',
  },
  {
    scenes: /^0\.10\/sensors$/,
    waive: /early centre/,
    reason: 'the ball starts 10 px inside the ceiling and the original pushes it out by 50',
  },
  {
    scenes: /\/staticFriction$/,
    waive: /late (centre|extent)/,
    reason: 'whether the tower falls off the moving platform changes with the step size',
  },
]

/** What the 0.10 demo page hands to each example: a running engine in a walled 800 x 600 room. */
function oldDemo({ Bodies, Common, Composite, Engine, Mouse, MouseConstraint, Render, Runner }) {
  Common.shadeColor ??= (colour) => colour // not in 0.20
  const engine = Engine.create()
  const render = Render.create({ element: document.body, engine })
  const mouseConstraint = MouseConstraint.create(engine, { mouse: Mouse.create(render.canvas) })
  const walls = [
    [400, -5, 810.5, 50.5],
    [400, 605, 810.5, 50.5],
    [805, 300, 50.5, 610.5],
    [-5, 300, 50.5, 610.5],
  ]
  Composite.add(engine.world, [...walls.map((wall) => Bodies.rectangle(...wall, { isStatic: true })), mouseConstraint])
  engine.world.bounds = { min: { x: 0, y: 0 }, max: { x: 800, y: 600 } } // not in 0.20
  const runner = Runner.run(Runner.create(), engine)
  Render.run(render)
  return { engine, render, runner, mouseConstraint, sceneEvents: [] }
}

export async function start(Matter, page, scene) {
  const example = loadExample(Matter, page, scene)
  const demo = scene.old ? oldDemo(Matter) : example()
  if (scene.old) example(demo)
  await new Promise(setImmediate) // lets the examples that load SVG files finish
  return demo.engine
}

export function scenes() {
  const folders = { '0.10': clientPath('matter-js-examples/examples'), '0.20': process.env.MATTER_EXAMPLES }
  return Object.entries(folders).flatMap(([version, dir]) =>
    (dir
      ? readdirSync(dir)
          .filter((f) => f.endsWith('.js'))
          .sort()
      : []
    ).map((f) => {
      const key = basename(f, '.js')
      return {
        api: 'matter',
        runner: import.meta.url,
        name: `${version}/${key}`,
        file: join(dir, f),
        key,
        old: version === '0.10',
      }
    }),
  )
}

if (isEntry(import.meta.url)) main(scenes, NOTES)
