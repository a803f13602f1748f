// The cost of adding ground to a running world, and of editing it. Each time ends with the step that takes it in.
import { DT } from './rules.js'
import { median, times } from './util.js'

/** Both engines' code is optimised in the background, which takes a while. */
const DURATION_MS = 2000
const MIN_ROUNDS = 12
const heightAt = (i, j) => 2 * Math.sin(0.3 * i) * Math.cos(0.2 * j)

function hills(side) {
  const vertices = times(side, (i) => times(side, (j) => [i, heightAt(i, j), j]))
  const quad = (at) => [at, at + 1, at + side, at + 1, at + side + 1, at + side]
  const indices = times(side - 1, (i) => times(side - 1, (j) => quad(i * side + j)))
  return [Float32Array.from(vertices.flat(2)), Uint32Array.from(indices.flat(2))]
}

/** Each engine takes its heights in its own form, which is made beforehand. */
function ours({ Body, Heightfield, Trimesh, World }) {
  const world = new World()
  const add = (shape) => {
    const body = new Body({ shape })
    world.addBody(body)
    return body
  }
  return {
    step: () => world.step(DT),
    heights: (side) => times(side, (i) => Float32Array.from(times(side, (j) => heightAt(i, j)))),
    addField: (heights) => add(new Heightfield(heights, { elementSize: 1 })),
    setHeight: (body, heights, i, j, height) => body.shapes[0].setHeightValueAtIndex(i, j, height),
    addMesh: (vertices, indices) => add(new Trimesh(vertices, indices)),
    addBytes: (bytes) => add(Trimesh.fromBytes(bytes)),
    remove: (body) => world.removeBody(body),
  }
}

/** It cannot edit a height, so it is given the whole field again. */
function rapier({ ColliderDesc, World }) {
  const world = new World({ x: 0, y: 0, z: 0 })
  const fieldOf = (heights) => {
    const cells = Math.sqrt(heights.length) - 1
    return ColliderDesc.heightfield(cells, cells, heights, { x: cells, y: 1, z: cells })
  }
  return {
    step: () => world.step(),
    heights: (side) => Float32Array.from(times(side, (i) => times(side, (j) => heightAt(i, j))).flat()),
    addField: (heights) => world.createCollider(fieldOf(heights)),
    setHeight(collider, heights, i, j, height) {
      heights[i * Math.sqrt(heights.length) + j] = height
      collider.setShape(fieldOf(heights).shape)
    },
    addMesh: (vertices, indices) => world.createCollider(ColliderDesc.trimesh(vertices, indices)),
    remove: (collider) => world.removeCollider(collider, false),
  }
}

const TASKS = {
  heightfield(engine, side) {
    const heights = engine.heights(side)
    return () => engine.addField(heights)
  },
  edit(engine, side) {
    const heights = engine.heights(side)
    const field = engine.addField(heights)
    return (round) => void engine.setHeight(field, heights, round % side, side >> 1, 0.1 * (round % 19))
  },
  mesh(engine, side) {
    const mesh = hills(side)
    return () => engine.addMesh(...mesh)
  },
  handover(engine, side, { Trimesh }) {
    const bytes = new Trimesh(...hills(side)).toBytes()
    return () => engine.addBytes(bytes)
  },
}

/** The first time in a process, when nothing has been optimised, and the median of the later half of the rounds. */
export function streaming({ engine: { pkg }, task, side }, _createWorld, module) {
  const engine = pkg ? rapier(module.default ?? module) : ours(module)
  const act = TASKS[task](engine, side, module)
  const rounds = []
  for (const end = performance.now() + DURATION_MS; rounds.length < MIN_ROUNDS || performance.now() < end;) {
    engine.step()
    const start = performance.now()
    const added = act(rounds.length)
    engine.step()
    rounds.push(performance.now() - start)
    if (added) engine.remove(added)
  }
  return { firstMs: rounds[0], ms: median(rounds.slice(rounds.length >> 1)) }
}

/** Makes a mesh, puts it on 200 bodies and steps. It returns the world, so that its memory can be measured. */
export function useMesh({ Body, Trimesh, Vec3, World }, side, isScaled) {
  const mesh = hills(side)
  return () => {
    const world = new World()
    const shape = new Trimesh(...mesh)
    for (let i = 0; i < 200; i++) {
      const body = new Body({ position: new Vec3(0, 20 * i, 0) })
      world.addBody(
        body.addShape(shape, undefined, undefined, isScaled ? new Vec3(1 + i / 200, 2, i % 2 ? 1 : -1) : undefined),
      )
    }
    world.step(DT)
    return world
  }
}
