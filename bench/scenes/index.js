// Scenes here are plain data, so that every engine can build them through its adapter.
import * as games from './games.js'
import { churn, pile, small, tumbler } from './heaps.js'
import { joints } from './joints.js'
import { laws } from './laws.js'
import { cylinders, rings } from './props.js'
import { rays } from './rays.js'
import { pyramid, sleeping } from './stacks.js'
import { terrain } from './terrain.js'

const inDim = (dim, builders) =>
  Object.entries(builders).map(([name, build]) => ({
    name,
    dim,
    build,
    extra: [laws, cylinders, rings].includes(build),
  }))

export const SCENES = [
  ...inDim(2, { pyramid, pile, tumbler, joints, sleeping, churn, rays, small, ...games, laws }),
  ...inDim(3, {
    pyramid,
    pile,
    tumbler,
    joints,
    terrain,
    sleeping,
    churn,
    rays,
    small,
    ...games,
    laws,
    cylinders,
    rings,
  }),
]
