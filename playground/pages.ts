import * as plane from 'clatter-physics/2d'
import type * as space from 'clatter-physics/3d'
import type { Platformer } from '../scenes/2d/platformer'
import type { Slingshot } from '../scenes/2d/slingshot'
import { SCENES } from '../scenes/index'
import { countAwake, type Focus, type Stage } from '../scenes/scene'
import type { Activity } from './activity'
import { frame } from './framing'
import type { Choices } from './panels/settings'
import { download } from './problem'
import { createScene, readWorld, resumeScene, type Saved, sceneOf } from './saved-world'
import { Session } from './session'
import { PlatformerView } from './views/platformer-view'
import { SlingshotView } from './views/slingshot-view'
import type { View } from './views/view'
import { View2D } from './views/view-2d'

/** An entry of the gallery, or an opened file. */
export interface Page {
  group: string
  title: string
  description: string
  keys?: string
  /** The file to show, by its path in the project. */
  source?: string
  /** Fetches the code that it needs, and gives a function that starts it, and starts it again. */
  load(): Promise<() => Activity>
}

type MakeView = (stage: Stage, focus: Focus) => View

/** For a scene, by its name, or for any world of a dimension, by `2d` or `3d`. */
async function loadView(name: string): Promise<MakeView> {
  if (name === '2d/slingshot') return (stage, focus) => new SlingshotView(stage as Slingshot, focus)
  if (name === '2d/platformer') return (stage, focus) => new PlatformerView(stage as Platformer, focus)
  if (name.startsWith('2d')) return (stage, focus) => new View2D(stage as Stage<plane.World>, focus)
  // three.js is most of the download, so it waits until it is needed.
  const { View3D } = await download(import('./views/view-3d'))
  return (stage, focus) => new View3D(stage as Stage<space.World>, focus)
}

async function loadSession(viewName: string, create: () => { stage: Stage; focus: Focus }): Promise<() => Activity> {
  const makeView = await loadView(viewName)
  const choices: Choices = new Map()
  return () => {
    const { stage, focus } = create()
    return new Session(stage, makeView(stage, focus), choices)
  }
}

function scenePage(name: string, create = createScene): Page {
  const { title, description, keys, focus } = SCENES[name]
  const load = (): Promise<() => Activity> => loadSession(name, () => ({ stage: create(name), focus }))
  return { group: name.slice(0, 2).toUpperCase(), title, description, keys, source: `scenes/${name}.ts`, load }
}

/** Throws an error that says what is wrong with a bad file. */
export function savedPage(title: string, saved: Saved): Page {
  const sample = readWorld(saved)
  const scene = sceneOf(sample)
  if (scene) {
    const page = scenePage(scene, (name) => resumeScene(name, saved))
    return { ...page, title, description: `${page.description} Restart goes back to the saved moment.` }
  }
  const viewName = sample instanceof plane.World ? '2d' : '3d'
  const create = (): { stage: Stage; focus: Focus } => {
    const world = readWorld(saved)
    const { focus, follow } = frame(world)
    return { stage: { world, follow, report: () => countAwake(world) }, focus }
  }
  const description = 'A saved world has its bodies and joints, but not the listeners of the program that made it.'
  return { group: 'Saved', title, description, load: () => loadSession(viewName, create) }
}

const scenePages = Object.keys(SCENES).map((name): [string, Page] => [name, scenePage(name)])

const ORIGINALS = { matter: 'matter-js', cannon: 'cannon-es' }
const PROGRAMS = {
  pile: { title: 'pile', description: 'One program on both libraries, stepped in turn. Only the import differs.' },
  wall: { title: 'thin wall', description: 'One program on both libraries: fast balls at a thin wall.' },
}

const comparisonPages = (['matter', 'cannon'] as const).flatMap((api) =>
  (['pile', 'wall'] as const).map((program): [string, Page] => [
    `${api}/${program}`,
    {
      group: 'Side by side',
      title: `${ORIGINALS[api]} ${PROGRAMS[program].title}`,
      description: PROGRAMS[program].description,
      source: `playground/compare/${api}-programs.ts`,
      async load() {
        const { compare } = await download(api === 'matter' ? import('./compare/matter') : import('./compare/cannon'))
        return () => compare(program)
      },
    },
  ]),
)

/** By the part of the address after the #. The first is the front page. */
export const PAGES = new Map([...scenePages, ...comparisonPages])
