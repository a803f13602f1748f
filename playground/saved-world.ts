// From a file to a stage. A scene that was saved here is played on, and any other world is shown as it is.
import { World as World2D } from 'clatter-physics/2d'
import { World as World3D } from 'clatter-physics/3d'
import { SCENES } from '../scenes/index'
import type { AnyWorld, Stage } from '../scenes/scene'

const NOT_A_WORLD = 'This is not a saved world.'

/** A file's contents: JSON text, or what `toBytes` gives. */
export type Saved = string | Uint8Array

/** Builds a scene, with the marks by which `resumeScene` will know it and its bodies in a file. */
export function createScene(name: string): Stage {
  const stage = SCENES[name].create()
  const { world } = stage
  world.userData = { ...world.userData, scene: name }
  world.bodies.forEach((body, id) => (body.userData = { id }))
  return stage
}

/** The scene that a world was saved from, unless it has been edited so much that the scene's rules no longer fit it. */
export function sceneOf(saved: AnyWorld): string | undefined {
  const name: unknown = saved.userData?.scene
  if (typeof name !== 'string' || !Object.hasOwn(SCENES, name)) return undefined
  const { world } = createScene(name)
  const ids = new Set(saved.bodies.map(({ userData }) => userData?.id))
  const fits =
    saved.constructor === world.constructor &&
    Object.entries(world.userData).every(([key, value]) => typeof saved.userData[key] === typeof value) &&
    // A coin that has been taken is gone.
    world.bodies.every(({ userData, isTrigger }) => ids.has(userData.id) || isTrigger)
  return fits ? name : undefined
}

/** A file has no listeners. Loading it in place, into a new copy of its scene, keeps those of the scene. */
export function resumeScene(name: string, saved: Saved): Stage {
  const stage = createScene(name)
  if (typeof saved === 'string') stage.world.loadJSON(saved)
  else stage.world.loadBytes(saved)
  stage.letGo?.()
  return stage
}

export async function readFile(file: Blob): Promise<Saved> {
  // docs/bytes.md has the header.
  const isBytes = (await file.slice(1, 4).text()) === 'CLW'
  return isBytes ? new Uint8Array(await file.arrayBuffer()) : file.text()
}

/** The keys at the top of a text. Of one that is not JSON, only those that mark a world: `fromJSON` will find its fault. */
function headOf(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text))
  } catch {
    return /"(bodies|dimension)"\s*:/.test(text) ? { dimension: 2 } : {}
  }
}

/** `dimension` may be left out. The file then has the one in which it can be read. */
function readInEither(text: string): AnyWorld {
  const faults: string[] = []
  for (const World of [World2D, World3D]) {
    try {
      return World.fromJSON(text)
    } catch (error) {
      faults.push((error as Error).message)
    }
  }
  if (faults[0] === faults[1]) throw new Error(faults[0])
  throw new Error(`It has no "dimension", and is neither a 2D nor a 3D world. As 2D: ${faults[0]} As 3D: ${faults[1]}`)
}

/** Throws an error that says what is wrong with a bad file. */
export function readWorld(saved: Saved): AnyWorld {
  if (typeof saved !== 'string') return (saved[4] === 3 ? World3D : World2D).fromBytes(saved)
  if (saved.trim() === '') throw new Error(`${NOT_A_WORLD} It is empty.`)
  const { dimension, bodies } = headOf(saved)
  if (dimension === undefined && bodies === undefined)
    throw new Error(`${NOT_A_WORLD} One is JSON in UTF-8 with a list of "bodies", as Save and world.toJSON() write it.`)
  if (dimension === undefined) return readInEither(saved)
  if (dimension !== 2 && dimension !== 3) throw new Error('Its "dimension" must be the number 2 or 3.')
  return (dimension === 3 ? World3D : World2D).fromJSON(saved)
}
