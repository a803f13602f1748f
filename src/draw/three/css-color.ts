// Reads CSS colours. three.js knows only the names, and the oldest ways to write hex, rgb and hsl.
import { Color, SRGBColorSpace } from 'three'

type Triple = number[]

const times = (rows: Triple[], [x, y, z]: Triple): Triple => rows.map(([a, b, c]) => a * x + b * y + c * z)
const cube = (value: number): number => value * value * value
const clamp = (value: number): number => Math.min(Math.max(value, 0), 1)

function decode(value: number): number {
  const size = Math.abs(value)
  return size <= 0.04045 ? value / 12.92 : Math.sign(value) * ((size + 0.055) / 1.055) ** 2.4
}

function encode(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055
}

// Each of these gives sRGB, as CSS Color 4 defines it.

function fromHsl(hue: number, saturation: number, lightness: number): Triple {
  const amplitude = clamp(saturation) * Math.min(clamp(lightness), 1 - clamp(lightness))
  return [0, 240, 120].map((shift) => {
    const fromPeak = Math.abs(((((hue + shift + 180) % 360) + 360) % 360) - 180)
    return lightness + amplitude * (1 - 2 * clamp(fromPeak / 60 - 1))
  })
}

function fromHwb(hue: number, white: number, black: number): Triple {
  const total = Math.max(white + black, 1)
  return fromHsl(hue, 1, 0.5).map((pure) => (pure * (total - white - black) + white) / total)
}

const XYZ_D50 = [
  [3.134136, -1.617386, -0.490662],
  [-0.978795, 1.916254, 0.033443],
  [0.071955, -0.228977, 1.405386],
]
const XYZ_D65 = [
  [3.24097, -1.537383, -0.498611],
  [-0.969244, 1.875968, 0.041555],
  [0.05563, -0.203977, 1.056972],
]
const DISPLAY_P3 = [
  [1.22494, -0.22494, 0],
  [-0.042057, 1.042057, 0],
  [-0.019638, -0.078636, 1.098274],
]
const OKLAB_TO_CONES = [
  [1, 0.396338, 0.215804],
  [1, -0.105561, -0.063854],
  [1, -0.089484, -1.291486],
]
const CONES = [
  [4.076742, -3.307712, 0.23097],
  [-1.268438, 2.609757, -0.341319],
  [-0.004196, -0.703419, 1.707615],
]

function fromLab([lightness, a, b]: Triple): Triple {
  const y = (lightness + 16) / 116
  const shares = [y + a / 500, y, y - b / 200].map((f) => (f > 6 / 29 ? cube(f) : (108 / 841) * (f - 4 / 29)))
  return times(XYZ_D50, [0.964296 * shares[0], shares[1], 0.825105 * shares[2]]).map(encode)
}

const fromOklab = (values: Triple): Triple => times(CONES, times(OKLAB_TO_CONES, values).map(cube)).map(encode)

function fromPolar([lightness, chroma, hue]: Triple): Triple {
  return [lightness, chroma * Math.cos((hue * Math.PI) / 180), chroma * Math.sin((hue * Math.PI) / 180)]
}

/** For each function, and each space of `color()`: what 100% is for its three values, and how to convert them. */
const SPACES: Record<string, [full: Triple, convert: (values: Triple) => Triple]> = {
  rgb: [[255, 255, 255], (values) => values.map((value) => value / 255)],
  hsl: [[0, 100, 100], ([h, s, l]) => fromHsl(h, s / 100, l / 100)],
  hwb: [[0, 100, 100], ([h, w, b]) => fromHwb(h, w / 100, b / 100)],
  lab: [[100, 125, 125], fromLab],
  lch: [[100, 150, 0], (values) => fromLab(fromPolar(values))],
  oklab: [[1, 0.4, 0.4], fromOklab],
  oklch: [[1, 0.4, 0], (values) => fromOklab(fromPolar(values))],
  srgb: [[1, 1, 1], (values) => values],
  'srgb-linear': [[1, 1, 1], (values) => values.map(encode)],
  'display-p3': [[1, 1, 1], (values) => times(DISPLAY_P3, values.map(decode)).map(encode)],
  'xyz-d50': [[1, 1, 1], (values) => times(XYZ_D50, values).map(encode)],
  xyz: [[1, 1, 1], (values) => times(XYZ_D65, values).map(encode)],
}

const DEGREES: Record<string, number> = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 }

function readValue(text: string, full: number): number {
  if (text === 'none') return 0
  const [, digits, unit] = /^([-+.\de]+)(%|deg|grad|rad|turn)?$/.exec(text) ?? []
  return Number(digits) * (unit === '%' ? full / 100 : (DEGREES[unit] ?? 1))
}

// Each reader gives red, green, blue and alpha, or nothing.

function readHex(style: string): number[] | undefined {
  if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(style)) return undefined
  const digits = style.length < 6 ? style.slice(1).replace(/./g, '$&$&') : style.slice(1)
  return `${digits}ff`.match(/../g)!.map((pair) => parseInt(pair, 16) / 255)
}

function readFunction(style: string): number[] | undefined {
  const words = /^([a-z]+)\(([^()]*)\)$/
    .exec(style)
    ?.slice(1)
    .join(' ')
    .trim()
    .split(/[\s,/]+/) ?? ['']
  if (words[0] === 'color') words.shift()
  const [name = '', ...texts] = words
  const space = name.replace(/a$|-d65$/, '')
  if (!Object.hasOwn(SPACES, space) || texts.length < 3 || texts.length > 4) return undefined
  const [full, convert] = SPACES[space]
  const values = [...convert(full.map((whole, i) => readValue(texts[i], whole))), readValue(texts[3] ?? '1', 1)]
  return values.some(Number.isNaN) ? undefined : values
}

let probe: OffscreenCanvasRenderingContext2D | null | undefined

/** For what takes a whole CSS engine, such as `color-mix()`, `calc()` and the system's colours. */
function askBrowser(style: string): number[] | undefined {
  if (typeof OffscreenCanvas === 'undefined' || !globalThis.CSS?.supports('color', style)) return undefined
  probe ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
  if (!probe) return undefined
  probe.clearRect(0, 0, 1, 1)
  probe.fillStyle = style
  probe.fillRect(0, 0, 1, 1)
  return Array.from(probe.getImageData(0, 0, 1, 1).data, (byte) => byte / 255)
}

/** Null for one that is wholly transparent. three.js warns of what is no colour, and makes it white. */
export function colorFromCss(given: string): Color | null {
  if (typeof given !== 'string') return new Color(given)
  const style = given.trim().toLowerCase()
  if (style === 'transparent') return null
  const values = Object.hasOwn(Color.NAMES, style)
    ? undefined
    : (readHex(style) ?? readFunction(style) ?? askBrowser(style))
  if (!values) return new Color(style)
  const [red, green, blue, alpha] = values.map(clamp)
  return alpha > 0 ? new Color().setRGB(red, green, blue, SRGBColorSpace) : null
}
