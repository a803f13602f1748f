import { element, find, setText } from './dom'
import { onFile, saveWorld } from './files'
import { type Page, PAGES, savedPage } from './pages'
import { showSource } from './panels/source'
import { suggestPanel } from './panels/tabs'
import { currentActivity, play } from './player'
import { Session } from './session'

const [FRONT_PAGE] = PAGES.values()
let shown: Page

function showProblem(context: string, error: unknown): void {
  setText('#problem p', `${context} ${error instanceof Error ? error.message : error}`)
  find('#problem').hidden = false
}

function setMenuOpen(isOpen: boolean): void {
  find('#menu').ariaExpanded = String(isOpen)
}

async function show(page: Page): Promise<void> {
  shown = page
  try {
    const start = await page.load()
    // Another page may have been asked for while this one was loading.
    if (shown !== page) return
    setText('#status', '')
    play(start)
  } catch (error) {
    return showProblem(`${page.title} could not be started.`, error)
  }
  find('#problem').hidden = true
  document.title = `${page.title} · clatter-physics`
  setText('#title', page.title)
  setText('#description', page.description)
  showSource(page.source)
  const isComparing = !(currentActivity() instanceof Session)
  if (isComparing !== document.body.classList.contains('comparing')) suggestPanel(isComparing ? 'source' : 'inspect')
  document.body.classList.toggle('comparing', isComparing)
  for (const link of find('#gallery').querySelectorAll('a'))
    link.ariaCurrent = PAGES.get(link.hash.slice(1)) === page ? 'page' : null
}

function fillGallery(): void {
  const gallery = find('#gallery')
  let heading: string | undefined
  for (const [name, { group, title }] of PAGES) {
    if (group !== heading) gallery.append(element('h2', (heading = group)))
    gallery.append(Object.assign(element('a', title), { href: `#${name}`, onclick: () => setMenuOpen(false) }))
  }
}

const showAddress = (): Promise<void> => show(PAGES.get(location.hash.slice(1)) ?? FRONT_PAGE)

onFile(async (file) => {
  try {
    const page = savedPage(file.name, await file.text())
    history.pushState(null, '', '#saved')
    await show(page)
  } catch (error) {
    showProblem(`${file.name} could not be opened.`, error)
  }
})
find('#save').onclick = () => {
  const activity = currentActivity()
  if (activity instanceof Session) saveWorld(activity.stage.world, shown.title.replace(/\.json$/, ''))
}
find('#restart').onclick = () => show(shown)
find('#menu').onclick = () => setMenuOpen(find('#menu').ariaExpanded !== 'true')
find('#problem button').onclick = () => (find('#problem').hidden = true)
window.onhashchange = showAddress
// For the browser's console: `playground.stage.world` is the world on show.
Object.defineProperty(window, 'playground', { get: currentActivity })

fillGallery()
suggestPanel('inspect')
void showAddress()
