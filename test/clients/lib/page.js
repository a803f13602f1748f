// A stand-in browser page: virtual clock, seeded Math.random, input events, a canvas that draws nothing.
const FRAME = 1000 / 60

/** Accepts any read, write, call or construction. Stands in for whatever only paints. */
const inert = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : key === 'then' ? undefined : inert),
  set: () => true,
  apply: () => inert,
  construct: () => inert,
})

export function seeded(seed) {
  return () => {
    seed = (seed + 0x9e3779b9) | 0
    let z = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad)
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97)
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32
  }
}

const nothing = () => {}
const PAINT =
  `arc arcTo beginPath bezierCurveTo clearRect clip closePath drawImage ellipse fill fillRect fillText lineTo
  moveTo quadraticCurveTo rect resetTransform restore rotate save scale setLineDash setTransform stroke strokeRect
  strokeText transform translate`.split(/\s+/)

class Element {
  style = {}
  textContent = ''
  width = 800
  height = 600
  #attributes = {}
  #listeners = []
  #context = Object.fromEntries(PAINT.map((name) => [name, nothing]))
  get clientWidth() {
    return this.width
  }
  get clientHeight() {
    return this.height
  }
  appendChild(child) {
    return child
  }
  requestPointerLock() {}
  getContext() {
    return this.#context
  }
  getAttribute(name) {
    return this.#attributes[name] ?? null
  }
  setAttribute(name, value) {
    this.#attributes[name] = String(value)
  }
  getBoundingClientRect() {
    return { left: 0, top: 0, width: this.width, height: this.height }
  }
  addEventListener(type, listener) {
    this.#listeners.push({ type, listener })
  }
  removeEventListener(type, listener) {
    this.#listeners = this.#listeners.filter((l) => l.type !== type || l.listener !== listener)
  }
  fire(type, fields) {
    const event = { type, preventDefault: nothing, ...fields }
    this[`on${type}`]?.(event)
    for (const l of this.#listeners) if (l.type === type) l.listener(event)
  }
}

/** Both ends of a Web Worker, on this thread. Messages are cloned as a browser would, and delivered by `flush`. */
export function workerPair() {
  const [outside, inside, queue] = [new Element(), new Element(), []]
  outside.postMessage = (data) => queue.push([inside, structuredClone(data)])
  inside.postMessage = (data) => queue.push([outside, structuredClone(data)])
  const flush = () => {
    for (const [end, data] of queue) end.fire('message', { data })
    queue.length = 0
  }
  return { outside, inside, flush }
}

/** Installs a new page as the global one. Call it before loading a library, as a browser would. */
export function openPage() {
  let [now, nextId] = [1000, 1]
  const [timers, frames] = [new Map(), new Map()]
  const timer =
    (repeats) =>
    (callback, delay = 0) => {
      timers.set(nextId, { callback, at: now + delay, every: repeats && Math.max(delay, 1) })
      return nextId++
    }
  const element = () => new Element()
  const document = Object.assign(element(), {
    body: element(),
    documentElement: element(),
    createElement: element,
    getElementById: element,
    querySelector: element,
  })
  const clock = {
    setTimeout: timer(false),
    setInterval: timer(true),
    clearTimeout: (id) => timers.delete(id),
    clearInterval: (id) => timers.delete(id),
  }
  const shared = {
    document,
    HTMLElement: Element,
    Image: Element,
    requestAnimationFrame: (callback) => (frames.set(nextId, callback), nextId++),
    cancelAnimationFrame: (id) => frames.delete(id),
  }
  const window = Object.assign(element(), clock, shared, {
    performance,
    innerWidth: 800,
    innerHeight: 600,
    devicePixelRatio: 1,
    location: { href: '', search: '' },
  })
  Object.assign(globalThis, shared, { window })
  performance.now = Date.now = () => now
  console.log = console.info = console.warn = console.error = nothing

  return {
    window,
    document,
    /** Runs a classic script with the page's timers and the given extra globals. */
    run(source, globals) {
      const scope = { ...clock, ...globals }
      return new Function(...Object.keys(scope), source)(...Object.values(scope))
    },
    frame() {
      now += FRAME + 1e-6 // a hair late, so that rounding never makes a time accumulator drop a step
      for (const [id, t] of [...timers]) {
        if (t.at > now || !timers.has(id)) continue
        if (t.every) t.at += t.every
        else timers.delete(id)
        t.callback()
      }
      for (const [id, callback] of [...frames]) if (frames.delete(id)) callback(now)
    },
  }
}
