// The scenes whose hashes are on record. It runs in Node and in browsers, and on either kernel.
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { SCENES } from '../../scenes/index.ts'
import { advance } from '../../scenes/scene.ts'

/** Between them they have stacks, heaps, fast bodies, joints, motors, meshes and sleep. Each plays for so many seconds. */
const SECONDS = {
  '2d/slingshot': 2.5,
  '2d/pyramid': 0.5,
  '2d/bullets': 1,
  '2d/ragdoll': 2,
  '2d/car': 2,
  '3d/pile': 1,
  '3d/dominoes': 1,
  '3d/ragdoll': 1.5,
  '3d/car': 1.5,
}

export const BROADPHASES = ['TreeBroadphase', 'SAPBroadphase', 'GridBroadphase', 'NaiveBroadphase']

export function playScenes(broadphase) {
  const hashes = {}
  for (const [name, seconds] of Object.entries(SECONDS)) {
    const stage = SCENES[name].create()
    stage.world.broadphase = new (name.startsWith('2d') ? flat : solid)[broadphase]()
    stage.autoplay?.()
    advance(stage, seconds)
    hashes[name] = stage.world.hash()
  }
  return hashes
}
