import { complaint } from '../../core/validate'
import { Sleeping } from '../matter/bodies/sleeping'
import { Collision } from '../matter/collision/collision'
import { Detector } from '../matter/collision/detector'
import { Pair } from '../matter/collision/pair'
import { Pairs } from '../matter/collision/pairs'
import { Svg } from '../matter/geometry/svg'
import type { Loose } from '../matter/support/loose'
import { bodyMethods } from './body'
import { constraintMethods } from './constraint'
import { engineMethods } from './engine'
import type { Fork } from './fork'
import { noteRelays, type PhaserWorld } from './listeners'
import { queryMethods } from './query'

/** What `import Phaser from 'phaser'` gives, or the global `Phaser`. */
export interface PhaserModule {
  readonly VERSION: string
  readonly Physics: object
}

const KNOWN_VERSIONS = /^(3\.90|4\.\d+)\./

/** In the global registry, so that a second copy of this package sees it too. */
const INSTALLED = Symbol.for('clatter-physics/phaser')

/** Copied before a plugin of `/matter` can patch them. */
const SAME_IN_THE_FORK = {
  Collision: { ...Collision },
  Detector: { ...Detector },
  Pair: { ...Pair },
  Pairs: { ...Pairs },
  Sleeping: { ...Sleeping },
  Svg: { ...Svg },
}

function matterLayerOf(phaser: Loose): { Matter: Fork; World?: { prototype: PhaserWorld } } {
  if (typeof phaser?.VERSION !== 'string') {
    throw new TypeError(complaint('install', 'the argument', "Phaser itself, as imported from 'phaser'", phaser))
  }
  if (!KNOWN_VERSIONS.test(phaser.VERSION)) {
    throw new RangeError(complaint('install', 'Phaser.VERSION', '3.90 or 4', phaser.VERSION))
  }
  const layer = phaser.Physics?.Matter
  if (!layer?.Matter) throw new TypeError('install: this build of Phaser has no Matter physics. Load the full build.')
  return layer
}

/**
 * Makes the Matter physics of Phaser 3.90 or 4 run on this engine, in every scene of every game. Call it before
 * `new Phaser.Game`. A second call does nothing.
 */
export function install(phaser: PhaserModule): void {
  const { Matter: fork, World } = matterLayerOf(phaser)
  if (INSTALLED in fork) return
  if (fork.used.length > 0) {
    throw new Error(`install: call it before Matter.use, or it would undo the plugins ${fork.used.join(', ')}.`)
  }
  // The modules that hold no physics stay Phaser's: factories, composites, geometry, events, plugins and the runner.
  const replacements = {
    ...SAME_IN_THE_FORK,
    Body: bodyMethods(fork),
    Constraint: constraintMethods(fork),
    Engine: engineMethods(fork),
    Query: queryMethods(fork),
  }
  for (const [name, methods] of Object.entries(replacements)) Object.assign(fork[name as keyof Fork], methods)
  if (World) noteRelays(World.prototype)
  Object.defineProperty(fork, INSTALLED, { value: true })
}
