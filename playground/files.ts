// Files on their way out of the page, and into it.
import type { AnyWorld } from '../scenes/scene'
import { element, find } from './dom'

export function saveWorld(world: AnyWorld, name: string): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(world)], { type: 'application/json' }))
  Object.assign(element('a'), { href, download: `${name}.json` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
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
