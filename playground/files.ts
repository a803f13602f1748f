import { World as World2D } from 'clatter-physics/2d'
import { World as World3D } from 'clatter-physics/3d'
import type { AnyWorld, Focus } from '../scenes/scene'
import { element, find } from './dom'

export function saveWorld(world: AnyWorld, name: string): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(world)], { type: 'application/json' }))
  Object.assign(element('a'), { href, download: `${name}.json` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

/** Text that is not JSON has none. `fromJSON` will say where it goes wrong. */
function dimensionOf(text: string): unknown {
  try {
    return JSON.parse(text).dimension
  } catch {
    return undefined
  }
}

/** Throws an error that says what is wrong with a bad file. */
export function readWorld(text: string): AnyWorld {
  return (dimensionOf(text) === 3 ? World3D : World2D).fromJSON(text)
}

/** A view that takes in a world's bodies, less the few that have strayed furthest. */
export function focusOn({ bodies, unitsPerMeter }: AnyWorld): Focus {
  const spanOf = (axis: 'x' | 'y'): [number, number] => {
    const places = bodies.map(({ position }) => position[axis]).sort((a, b) => a - b)
    const strays = Math.floor(places.length / 50)
    const [low = 0, high = 0] = [places[strays], places.at(-1 - strays)]
    return [(low + high) / 2, 1.3 * (high - low) + 6 * unitsPerMeter]
  }
  const [[x, width], [y, height]] = [spanOf('x'), spanOf('y')]
  return { x, y, width, height: Math.max(height, width / 2) }
}

/** Calls back with a file that is chosen with the Open button, or dropped anywhere on the page. */
export function onFile(open: (file: File) => void): void {
  const input = find<HTMLInputElement>('#file')
  find('#open').onclick = () => input.click()
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0])
    input.value = ''
  }
  document.ondragover =
    document.ondragleave =
    document.ondrop =
      (event) => {
        event.preventDefault()
        document.body.classList.toggle('dropping', event.type === 'dragover')
        if (event.type === 'drop' && event.dataTransfer?.files[0]) open(event.dataTransfer.files[0])
      }
}
