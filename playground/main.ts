import type { Activity } from './activity'
import { element, find, setText } from './dom'
import { onFile, saveWorld } from './files'
import { type Page, PAGES, savedPage } from './pages'
import { showSource } from './panels/source'
import { suggestPanel } from './panels/tabs'
import { currentActivity, play } from './player'
import { hideProblem, showProblem } from './problem'
import { readFile } from './saved-world'
import { Session } from './session'

const [FRONT_PAGE] = PAGES.values()
/** The files that have been opened since the page was loaded, by the state of their entry in the browser's history. */
const opened = new Map<unknown, Page>()

/** What is playing, how to start it again, and the address that leads to it. */
let shown: { page: Page; start: () => Activity; url: string; state: unknown } | undefined
/** Counts the pages that have been asked for, since one may be asked for while another is loading. */
let requests = 0

function setMenuOpen(isOpen: boolean): void {
  find('#menu').ariaExpanded = String(isOpen)
}

function present(page: Page): void {
  hideProblem()
  document.title = `${page.title} · clatter-physics`
  setText('#title', page.title)
  setText('#status', '')
  setText('#about', page.description)
  setText('#keys', page.keys ?? '')
  showSource(page.source)
  const isComparing = !(currentActivity() instanceof Session)
  if (isComparing !== document.body.classList.contains('comparing')) suggestPanel(isComparing ? 'source' : 'inspect')
  document.body.classList.toggle('comparing', isComparing)
  for (const link of find('#gallery').querySelectorAll('a'))
    link.ariaCurrent = PAGES.get(link.hash.slice(1)) === page ? 'page' : null
}

/** Says why the address leads nowhere, and goes on with what was playing, or else with the front page. */
async function stay(sentence: string, error?: unknown): Promise<void> {
  history.replaceState(shown?.state, '', shown?.url ?? '#')
  if (!shown) await show(FRONT_PAGE)
  showProblem(sentence, error)
}

async function show(page: Page): Promise<void> {
  const request = ++requests
  try {
    const start = await page.load()
    if (request !== requests) return
    play(start)
    shown = { page, start, url: location.href, state: history.state }
    present(page)
  } catch (error) {
    if (request !== requests) return
    const sentence = `${page.title} could not be started.`
    if (shown || page !== FRONT_PAGE) await stay(sentence, error)
    else showProblem(sentence, error)
  }
}

function showAddress(): Promise<void> {
  const name = location.hash.slice(1)
  const page = name === '' ? FRONT_PAGE : name === 'saved' ? opened.get(history.state) : PAGES.get(name)
  if (page && page !== shown?.page) return show(page)
  requests++
  // A link that failed leaves two entries for the page on show. Going from one to the other does not start it again.
  if (page) return Promise.resolve()
  if (name === 'saved') return stay('An opened file is not kept in the address, or over a reload. Open it again.')
  return stay(`There is no scene at #${name}. Choose one from the list of scenes.`)
}

async function openFile(file: File): Promise<void> {
  try {
    const page = savedPage(file.name, await readFile(file))
    const key = performance.timeOrigin + performance.now()
    opened.set(key, page)
    history.pushState(key, '', '#saved')
    await show(page)
  } catch (error) {
    showProblem(`${file.name} could not be opened.`, error)
  }
}

function save(): void {
  const activity = currentActivity()
  if (!(shown && activity instanceof Session)) return
  activity.letGo()
  saveWorld(activity.stage.world, shown.page.title.replace(/\.json$/, ''))
}

function restart(): void {
  if (!shown) return
  try {
    play(shown.start)
    hideProblem()
  } catch (error) {
    showProblem(`${shown.page.title} could not be started again.`, error)
  }
}

function fillGallery(): void {
  const gallery = find('#gallery')
  let heading: string | undefined
  for (const [name, { group, title }] of PAGES) {
    if (group !== heading) gallery.append(element('h2', (heading = group)))
    gallery.append(Object.assign(element('a', title), { href: `#${name}`, onclick: () => setMenuOpen(false) }))
  }
}

onFile(openFile)
find('#save').onclick = save
find('#restart').onclick = restart
find('#menu').onclick = () => setMenuOpen(find('#menu').ariaExpanded !== 'true')
window.onpopstate = showAddress
// For the browser's console: `playground.stage.world` is the world on show.
Object.defineProperty(window, 'playground', { get: currentActivity })

fillGallery()
suggestPanel('inspect')
void showAddress()
