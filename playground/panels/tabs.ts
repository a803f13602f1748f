import { find } from '../dom'

const tabs = [...document.querySelectorAll<HTMLElement>('[role=tab]')]
const panelOf = (tab: HTMLElement): string => tab.getAttribute('aria-controls')!
const smallScreen = matchMedia('(width <= 900px), (height <= 500px)')

/** Shows one panel. With `undefined`, none. */
export function showPanel(id: string | undefined): void {
  for (const tab of tabs) {
    tab.ariaSelected = String(panelOf(tab) === id)
    find(`#${panelOf(tab)}`).hidden = panelOf(tab) !== id
  }
}

/** A wide screen always has a panel open. A small one leaves the room to the stage until a tab is pressed. */
export function suggestPanel(id: string): void {
  showPanel(smallScreen.matches ? undefined : id)
}

for (const tab of tabs) {
  tab.onclick = () => (tab.ariaSelected === 'true' ? suggestPanel : showPanel)(panelOf(tab))
}
smallScreen.onchange = () => {
  const open = tabs.find((tab) => tab.ariaSelected === 'true') ?? tabs.find((tab) => tab.offsetParent !== null)!
  suggestPanel(panelOf(open))
}
