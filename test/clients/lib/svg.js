// Stand-in SVG path elements, enough for Matter.Svg.pathToVertices (commands M L H V C S Z).
const ARITY = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Z: 0 }

function pathElement(d) {
  const segments = []
  const samples = [] // points along the outline: { x, y, length, segment }
  let [pen, start, control, length] = [{ x: 0, y: 0 }, null, null, 0]
  const trace = (p, drawn) => {
    const last = samples.at(-1)
    if (drawn) length += Math.hypot(p.x - last.x, p.y - last.y)
    samples.push({ ...p, length, segment: segments.length })
  }
  for (const [, letter, text] of d.matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    const numbers = (text.match(/-?(\d*\.\d+|\d+)(e-?\d+)?/gi) ?? []).map(Number)
    let type = letter.toUpperCase()
    if (!(type in ARITY)) throw new Error(`path command ${letter} is not supported by the stand-in`)
    do {
      const n = numbers.splice(0, ARITY[type])
      const base = letter === letter.toUpperCase() ? { x: 0, y: 0 } : pen
      const point = (i) => ({ x: base.x + n[i], y: base.y + n[i + 1] })
      const end =
        type === 'Z'
          ? start
          : type === 'H'
            ? { x: base.x + n[0], y: pen.y }
            : type === 'V'
              ? { x: pen.x, y: base.y + n[0] }
              : point(n.length - 2)
      const curved = type === 'C' || type === 'S'
      if (curved) {
        const first = type === 'C' ? point(0) : control ? { x: 2 * pen.x - control.x, y: 2 * pen.y - control.y } : pen
        control = point(n.length - 4)
        const at = (t, k) =>
          (1 - t) ** 3 * pen[k] + 3 * t * (1 - t) ** 2 * first[k] + 3 * t * t * (1 - t) * control[k] + t ** 3 * end[k]
        for (let i = 1; i <= 64; i++) trace({ x: at(i / 64, 'x'), y: at(i / 64, 'y') }, true)
      } else {
        control = null
        trace(end, type !== 'M')
      }
      const name = curved ? 'C' : 'HV'.includes(type) ? 'L' : type
      segments.push({ ...end, pathSegTypeAsLetter: name, pathSegType: { Z: 1, M: 2, L: 4, C: 6 }[name] })
      pen = end
      if (type === 'M') [start, type] = [end, 'L']
    } while (numbers.length && type !== 'Z')
  }
  const sampleAt = (distance) => samples.find((s) => s.length >= distance) ?? samples.at(-1)
  return {
    pathSegList: { numberOfItems: segments.length, getItem: (i) => segments[i] },
    getTotalLength: () => length,
    getPathSegAtLength: (distance) => sampleAt(distance).segment,
    getPointAtLength: sampleAt,
  }
}

export const pathsOf = (svg) => [...svg.matchAll(/<path\b[^>]*?\sd="([^"]*)"/g)].map(([, d]) => pathElement(d))
