// Real @react-three/rapier and ecctrl components under the test renderer, on Rapier and on the module under test.
import { format } from 'node:util'
import { brief, reporter } from '../lib/env.js'
import bodies from './components/bodies.js'
import ecctrl from './components/ecctrl.js'
import events from './components/events.js'
import joints from './components/joints.js'
import lifecycle from './components/lifecycle.js'
import { bundle } from './lib/bundle.js'
import { isLoaderWarning, ORIGINAL, rapierOptions } from './lib/env.js'
import { compare } from './lib/figures.js'

const FRAME = 1 / 60
globalThis.IS_REACT_ACT_ENVIRONMENT = true

/** What a scene is given. `roots` collects what is mounted, so that it is unmounted whatever happens. */
function kitOf({ React, THREE, P, renderer, Ecctrl }, roots) {
  const h = React.createElement
  const mesh = (kind, args, props) => h('mesh', props, h(`${kind}Geometry`, { args }))
  const box = (size = [1, 1, 1], props) => mesh('box', size, props)

  /** Renders `children` in a Physics with a gravity of 10. `context` is what `useRapier` returns there. */
  async function mount(children, { strict, ...props } = {}) {
    const app = {}
    const Probe = () => void (app.context = P.useRapier())
    const shell = (physics) => h(strict ? React.StrictMode : React.Fragment, null, h(React.Suspense, null, physics))
    const tree = (nodes, more) =>
      shell(h(P.Physics, { gravity: [0, -10, 0], interpolate: false, ...props, ...more }, h(Probe), ...nodes))
    // The shell goes first: a StrictMode below the root runs effects twice only for what is mounted into it later.
    const root = await renderer.create(shell(null))
    roots.add(root)
    await root.update(tree(children))
    for (let tries = 0; !app.context && tries < 200; tries++)
      await React.act(() => new Promise((done) => setTimeout(done, 10)))
    if (!app.context) throw new Error('Physics did not mount')
    return Object.assign(app, {
      scene: root.scene.instance,
      update: (nodes, more) => root.update(tree(nodes, more)),
      unmount: () => roots.delete(root) && root.unmount(),
      /** Where the named object is drawn. */
      placeOf: (name) => app.scene.getObjectByName(name).getWorldPosition(new THREE.Vector3()),
      // One frame at a time: given several, the renderer runs them all for one subscriber before the next.
      async frames(count, after) {
        for (let frame = 1; frame <= count; frame++) {
          await root.advanceFrames(1, FRAME)
          after?.(frame)
        }
      },
    })
  }
  return {
    React,
    THREE,
    P,
    Ecctrl,
    h,
    mesh,
    box,
    mount,
    ref: React.createRef,
    body: (props, ...children) => h(P.RigidBody, props, ...(children.length ? children : [box()])),
    floor: (props) =>
      h(P.RigidBody, { type: 'fixed', name: 'floor', position: [0, -1, 0], ...props }, box([100, 2, 100])),
  }
}

const heardOnRapier = new Set()

/** Plays a scene. A console warning or error is a figure, unless the scenes cause it on Rapier too. */
async function play(scene, { libraries, isOriginal }, recorder) {
  const [roots, heard, { warn, error }] = [new Set(), new Set(), console]
  console.warn = console.error = (...words) => (isOriginal ? heardOnRapier : heard).add(brief(format(...words)))
  try {
    await scene({ ...recorder, ...kitOf(libraries, roots) })
  } finally {
    try {
      for (const root of roots) await root.unmount()
    } finally {
      Object.assign(console, { warn, error })
    }
  }
  recorder.same(
    'the console',
    [...heard].filter((line) => !heardOnRapier.has(line) && !isLoaderWarning(line)),
  )
}

const settings = rapierOptions()
const report = reporter(settings)
const libraries = await bundle(settings.file)
const sides = [{ libraries: await bundle(ORIGINAL), isOriginal: true }, { libraries }]
await compare({ ...bodies, ...events, ...joints, ...lifecycle, ...ecctrl }, sides, play, settings, report)
report.finish()
// React leaves message ports open, which would keep Node running.
process.stdout.write('', () => process.exit())
