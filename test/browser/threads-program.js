// Runs in a browser: a heap in each dimension, with a pool of three and without.
import * as flat from 'clatter-physics/2d'
import * as solid from 'clatter-physics/3d'
import { ThreadPool } from 'clatter-physics/threads'

function hashOfHeap({ Body, Box, Vec2, Vec3 = Vec2, World }, threadPool) {
  const world = new World({ gravity: new Vec3(0, -10, 0), threadPool })
  world.addBody(new Body({ shape: new Box(new Vec3(50, 1, 50)), position: new Vec3(0, -1, 0) }))
  const shape = new Box(new Vec3(0.4, 0.4, 0.4))
  for (let i = 0; i < 1000; i++)
    world.addBody(new Body({ mass: 1, shape, position: new Vec3(((i * 1.01) % 50) - 25, 0.5 + Math.floor(i / 49), 0) }))
  for (let step = 0; step < 90; step++) world.step(1 / 60)
  return world.hash()
}

export async function run() {
  let sharedMemories = 0
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct: (Memory, given) => (sharedMemories++, new Memory(...given)),
  })
  const pool = new ThreadPool(3)
  await pool.ready
  const sameBits = [flat, solid].map((engine) => hashOfHeap(engine, pool) === hashOfHeap(engine, null))
  await new Promise((resolve) => setTimeout(resolve, 100))
  return { count: pool.count, reason: pool.reason, sameBits, sharedMemories }
}
