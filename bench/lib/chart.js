// Draws frame times as an SVG bar chart: one panel per engine of ours, one pair of bars per scene.
import { figure, max } from './util.js'

const [PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT, HEAD_HEIGHT, MARGIN] = [460, 84, 220, 36, 56, 20]
const [OURS, THEIRS] = ['#e4572e', '#9aa5b1']

const text = (x, y, content, attributes = '') => `<text x="${x}" y="${y}" ${attributes}>${content}</text>`

function panel({ engine, replaces, scenes, geometricMean }) {
  const mean = `${figure(1 / geometricMean)} times as fast as ${replaces ?? 'the fastest peer'}`
  const rows = scenes
    .filter(({ ourMs }) => ourMs)
    .flatMap(({ scene, rival, ourMs, rivalMs, verdict }, i) => {
      const bar = (ms, y, colour, note) => {
        const width = Math.max(1, Math.round((BAR_WIDTH * ms) / Math.max(ourMs, rivalMs)))
        const rectangle = `<rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="12" rx="2" fill="${colour}"/>`
        return rectangle + text(LABEL_WIDTH + width + 6, y + 10, `${figure(ms)} ms ${note}`, 'font-size="11"')
      }
      const y = HEAD_HEIGHT + i * ROW_HEIGHT
      const note = verdict === 'pass' ? '' : `(${verdict})`
      return [text(0, y + 17, scene), bar(ourMs, y, OURS, note), bar(rivalMs, y + 14, THEIRS, rival)]
    })
  return [
    text(
      0,
      16,
      engine.replace('clatter-', 'clatter-physics/').replace(/rapier$/, 'rapier3d'),
      `font-size="16" font-weight="bold" fill="${OURS}"`,
    ),
    text(0, 36, `${mean} (geometric mean)`),
    ...rows,
  ].join('\n')
}

export function drawChart(groups) {
  const ordered = groups.toSorted((a, b) => Boolean(a.replaces) - Boolean(b.replaces))
  const panelHeight = HEAD_HEIGHT + ROW_HEIGHT * max(groups.map(({ scenes }) => scenes.length)) + MARGIN
  const width = 2 * MARGIN + PANEL_WIDTH * Math.min(2, groups.length)
  const height = 2 * MARGIN + panelHeight * Math.ceil(groups.length / 2)
  const panels = ordered.map((group, i) => {
    const [x, y] = [MARGIN + (i % 2) * PANEL_WIDTH, MARGIN + Math.floor(i / 2) * panelHeight]
    return `<g transform="translate(${x} ${y})">\n${panel(group)}\n</g>`
  })
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933">
<title>Milliseconds per frame, beside other engines</title>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
${panels.join('\n')}
${text(MARGIN, height - 14, 'Milliseconds per frame: shorter is faster. Each scene has its own scale.', 'font-size="11"')}
</svg>
`
}
