export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  return document.querySelector<Found>(selector)!
}

/** Children that are strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  made.append(...children)
  return made
}

/** Screen pixels per CSS pixel. More than two costs frame rate and shows nothing. */
export const pixelRatio = (): number => Math.min(devicePixelRatio, 2)

/** Gives a canvas as many pixels as it covers on the screen. */
export function fitCanvas(canvas: HTMLCanvasElement): void {
  const width = Math.max(1, Math.round(canvas.clientWidth * pixelRatio()))
  const height = Math.max(1, Math.round(canvas.clientHeight * pixelRatio()))
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
}

/** Leaves the page alone if it already says so, which keeps the reader's selection. */
export function setText(selector: string, text: string): void {
  const target = find(selector)
  if (target.textContent !== text) target.textContent = text
}
