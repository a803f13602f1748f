import * as plane from 'clatter-physics/2d'
import type * as space from 'clatter-physics/3d'
import { type Platformer, platformer } from '../scenes/2d/platformer'
import { type Slingshot, slingshot } from '../scenes/2d/slingshot'
import { SCENES } from '../scenes/index'
import { countAwake, type Focus, type Stage } from '../scenes/scene'
import type { Activity } from './activity'
import { find } from './dom'
import { focusOn, readWorld } from './files'
import { setPaused } from './player'
import { Session } from './session'
import { PlatformerView } from './views/platformer-view'
import { SlingshotView } from './views/slingshot-view'
import type { View } from './views/view'
import { View2D } from './views/view-2d'

/** An entry of the gallery. */
export interface Page {
  group: string
  title: string
  description: string
  /** The file to show, by its path in the project. */
  source?: string
  /** Fetches the code that it needs, and gives a function that starts it. */
  load(): Promise<() => Activity>
}

function startSession(stage: Stage, view: View): Session {
  find('#stage').append(view.canvas)
  return new Session(stage, view, setPaused)
}

async function loadWorld(create: () => Stage, focus: Focus, is3D: boolean): Promise<() => Activity> {
  // three.js is most of the download, so it waits until it is needed.
  const View3D = is3D && (await import('./views/view-3d')).View3D
  return () => {
    const stage = create()
    if (View3D) return startSession(stage, new View3D(stage as Stage<space.World>, focus))
    if (create === slingshot.create) return startSession(stage, new SlingshotView(stage as Slingshot, focus))
    if (create === platformer.create) return startSession(stage, new PlatformerView(stage as Platformer, focus))
    return startSession(stage, new View2D(stage as Stage<plane.World>, focus))
  }
}

export function savedPage(title: string, text: string): Page {
  const sample = readWorld(text)
  const create = (): Stage => {
    const world = readWorld(text)
    return { world, report: () => countAwake(world) }
  }
  const description = 'A saved world has its bodies and joints, but not the listeners of its scene.'
  return {
    group: 'Saved',
    title,
    description,
    load: () => loadWorld(create, focusOn(sample), !(sample instanceof plane.World)),
  }
}

const scenePages = Object.entries(SCENES).map(([name, { title, description, focus, create }]): [string, Page] => {
  const group = name.slice(0, 2).toUpperCase()
  return [
    name,
    { group, title, description, source: `scenes/${name}.ts`, load: () => loadWorld(create, focus, group === '3D') },
  ]
})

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
        const { compare } = await (api === 'matter' ? import('./compare/matter') : import('./compare/cannon'))
        return () => compare(program)
      },
    },
  ]),
)

/** By the part of the address after the #. The first is the front page. */
export const PAGES = new Map([...scenePages, ...comparisonPages])
