// Hands worlds over as the text of their bytes, and plays on. It runs in Node and in browsers.
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { advance } from '../../scenes/scene.ts'

export const handOver = (world) => world.toBytes().join()

export function takeOver({ name, text }) {
  const { World } = name.startsWith('2d') ? flat : solid
  return World.fromBytes(Uint8Array.from(text.split(',')))
}

/** The world's hash now and a second later. */
export function playOn(world) {
  const atFirst = world.hash()
  advance({ world }, 1)
  return [atFirst, world.hash()]
}
