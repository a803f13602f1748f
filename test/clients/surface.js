// Compares the public surface of the module with the original's, by reflection: exports, statics, prototype
// members, and the fields of freshly made objects with their default values.
import { brief, clientPath, library, options, original, productNamespace, read, reporter } from './lib/env.js'
import { openPage } from './lib/page.js'

// Left out besides underscore names and what the original marks private. Matched against `Owner.member`.
const INTERNAL = {
  cannon: [
    [
      /^(Narrowphase|Ray)\.\d+$|^Narrowphase\.(sphere|plane|box|convex|heightfield|particle)[A-Z]/,
      'per-shape-pair routine',
    ],
    [
      /^(ConvexPolyhedron|Cylinder)\.(clip|findSeparatingAxis|testSepAxis|project|uniqueEdges|uniqueAxes|world(Vertices|FaceNormals))/,
      'SAT routine or cache',
    ],
    [/^Narrowphase\.(create|.*Pool$|v3pool|result|frictionResult|currentContactMaterial)/, 'narrowphase scratch state'],
    [/^Heightfield\.\w*Cache\w*Pillar/, 'pillar cache'],
    [
      /^Trimesh\.tree$|^World\.\w+OverlapKeeper$|^GridBroadphase\.bin|^SplitSolver\.(node|createNode)/,
      'private data structure',
    ],
    [/^Body\.[vw]lambda$/, 'solver scratch state'],
    [/^World\.broadphase$/, 'the default is the tree, which finds the same pairs faster'],
  ],
  matter: [
    [/^Resolver\./, 'solver stage'],
    [/^Body\.(positionImpulse|constraintImpulse|totalContacts)$/, 'solver scratch state'],
  ],
}
const ANY_VALUE = /\.(id|idCounter|version)$|^Matter\.name$|^Render\.(canvas|context|controller)$|\.element$/ // only the type must match

function privateNames(api) {
  if (api === 'cannon') {
    const classes = read(clientPath('cannon-es/dist/cannon-es.d.ts'))
      .split(/\bclass /)
      .slice(1)
    return classes.flatMap((text) =>
      [...text.matchAll(/^\s*private (\w+)/gm)].map(([, name]) => `${text.match(/^\w+/)}.${name}`),
    )
  }
  const comments = [
    ...read(clientPath('matter-js/build/matter.js')).matchAll(/\/\*\*((?:(?!\*\/)[^])*)\*\/(?:\s*(\w+\.\w+) =)?/g),
  ]
  let owner
  return comments.flatMap(([, doc, method]) => {
    owner = doc.match(/@class (\w+)/)?.[1] ?? owner
    return doc.includes('@private') ? (method ?? `${owner}.${doc.match(/@property (\w+)/)?.[1]}`) : []
  })
}

// How to make one of each. A cannon class that is not listed takes no arguments.
function cannonMakers(C) {
  const body = (x) => new C.Body({ mass: 1, position: new C.Vec3(x, 0, 0) })
  const two = () => [body(0), body(2)]
  const corners = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]
  const faces = [
    [0, 3, 2],
    [0, 1, 3],
    [0, 2, 1],
    [1, 2, 3],
  ]
  const argumentsOf = {
    Box: () => [new C.Vec3(1, 2, 3)],
    Sphere: () => [1],
    ConvexPolyhedron: () => [{ vertices: corners.map((c) => new C.Vec3(...c)), faces }],
    Trimesh: () => [corners.flat(), faces.flat()],
    Heightfield: () => [
      [
        [0, 1],
        [2, 3],
      ],
    ],
    ContactMaterial: () => [new C.Material(), new C.Material()],
    PointToPointConstraint: () => [body(0), undefined, body(2)],
    FrictionEquation: () => [...two(), 1],
    Narrowphase: () => [new C.World()],
    SAPBroadphase: () => [new C.World()],
    SplitSolver: () => [new C.GSSolver()],
    RaycastVehicle: () => [{ chassisBody: body(0) }],
  }
  const make = (name) => () =>
    new C[name](...(argumentsOf[name]?.() ?? (/Constraint|Equation|Spring/.test(name) ? two() : [])))
  return Object.keys(original('cannon'))
    .filter((name) => /^[A-Z][a-zA-Z]*[a-z3]|^AABB/.test(name))
    .map((name) => [name, name, make(name)])
}

function matterMakers(M) {
  const box = (x = 0) => M.Bodies.rectangle(x, 0, 40, 20)
  const mouse = () => M.Mouse.create(document.createElement('canvas'))
  const collision = () => M.Collision.collides(box(0), box(30))
  return [
    ['Body', 'Body.create()', () => M.Body.create()],
    ['Body', 'Bodies.rectangle()', box],
    ['Body', 'Bodies.circle()', () => M.Bodies.circle(1, 2, 20)],
    ['Body', 'Bodies.polygon()', () => M.Bodies.polygon(1, 2, 5, 20)],
    ['Body', 'Bodies.trapezoid()', () => M.Bodies.trapezoid(1, 2, 40, 20, 0.5, { isStatic: true })],
    ['Collision', 'Collision.collides()', collision],
    ['Composite', 'Composite.create()', () => M.Composite.create()],
    ['Constraint', 'Constraint.create()', () => M.Constraint.create({ bodyA: box(0), bodyB: box(50) })],
    ['Detector', 'Detector.create()', () => M.Detector.create()],
    ['Engine', 'Engine.create()', () => M.Engine.create()],
    ['Mouse', 'Mouse.create()', mouse],
    [
      'MouseConstraint',
      'MouseConstraint.create()',
      () => M.MouseConstraint.create(M.Engine.create(), { mouse: mouse() }),
    ],
    ['Pair', 'Pair.create()', () => M.Pair.create(collision(), 0)],
    ['Render', 'Render.create()', () => M.Render.create({ engine: M.Engine.create() })],
    ['Runner', 'Runner.create()', () => M.Runner.create()],
  ]
}

const settings = options()
const report = reporter(settings)
openPage()

for (const api of ['cannon', 'matter']) {
  if (!settings.only.test(api)) continue
  const want = original(api)
  const got = await library(api, settings.product).catch((error) =>
    report.record(api, `does not load: ${brief(error)}`),
  )
  if (!got) continue
  const hidden = new Set(privateNames(api))
  const isPublic = (owner, key) =>
    !key.startsWith('_') &&
    !hidden.has(`${owner}.${key}`) &&
    !INTERNAL[api].some(([pattern]) => pattern.test(`${owner}.${key}`))
  const ownerOf = (value) =>
    api === 'cannon' ? value.constructor?.name : { body: 'Body', composite: 'Composite' }[value.type]

  /** The first difference, or nothing. Extra members are allowed, and a field may be an accessor. */
  function difference(a, b, path, member, seen = new Set()) {
    if (typeof a !== typeof b || (a === null) !== (b === null))
      return `${path} is ${b === null ? b : typeof b}, expected ${a === null ? a : typeof a}`
    if (typeof a === 'function' || ANY_VALUE.test(member) || seen.has(a)) return
    if (typeof a !== 'object' || a === null) {
      const close = typeof a === 'number' && Number.isFinite(a) && Math.abs(a - b) <= 1e-6 * Math.abs(a) + 1e-9
      return close || Object.is(a, b) ? undefined : `${path} is ${String(b)}, expected ${String(a)}`
    }
    seen.add(a)
    const owner = ownerOf(a)
    if (Array.isArray(a) && !Array.isArray(b)) return `${path} is not an array`
    if (a.length !== undefined && typeof a.length === 'number' && a.length !== b.length)
      return `${path}.length is ${b.length}, expected ${a.length}`
    if (api === 'cannon' && want[owner] && got[owner] && !(b instanceof got[owner]))
      return `${path} is not an instance of ${owner}`
    for (const key of Object.keys(a).filter((k) => isPublic(owner, k))) {
      const found = difference(a[key], b[key], `${path}.${key}`, `${owner}.${key}`, seen)
      if (found) return found
    }
  }

  function check(label, test) {
    try {
      report.record(`${api} ${label}`, test())
    } catch (error) {
      report.record(`${api} ${label}`, brief(error))
    }
  }
  function members(owner, label, keys, a, b) {
    for (const key of keys.filter((k) => isPublic(owner, k))) {
      check(`${label}.${key}`, () =>
        key in (b ?? {}) ? difference(a[key], b[key], key, `${owner}.${key}`, new Set([a])) : 'missing',
      )
    }
  }
  const namesOf = (object) =>
    Object.getOwnPropertyNames(object).filter(
      (k) =>
        !['constructor', 'prototype', 'length', 'name'].includes(k) ||
        (typeof object[k] === 'function' && k === 'length'),
    )

  for (const [name, value] of Object.entries(want)) {
    const isClass = api === 'cannon' && typeof value === 'function'
    if (!isClass && !(api === 'matter' && /^[A-Z]/.test(name))) {
      members('Matter', 'export', [name], want, got)
      continue
    }
    check(`export.${name}`, () => (typeof got[name] === typeof value ? undefined : 'missing'))
    members(name, name, namesOf(value), value, got[name])
    if (!isClass) continue
    members(name, `${name}.prototype`, namesOf(value.prototype), value.prototype, got[name]?.prototype)
    const base = Object.getPrototypeOf(value).name
    if (want[base])
      check(`${name} extends ${base}`, () => (got[name]?.prototype instanceof got[base] ? undefined : 'it does not'))
  }

  if (api === 'matter') {
    const namespace = settings.product ? await productNamespace(api, settings.product) : { ...got, default: got }
    check('default import', () => (namespace.default?.Engine ? undefined : 'missing'))
    for (const name of Object.keys(want).filter((k) => /^[A-Z]/.test(k))) {
      check(`import { ${name} }`, () =>
        namespace[name] && namespace[name] === got[name] ? undefined : 'not a named export',
      )
    }
  }

  const makers = api === 'cannon' ? cannonMakers : matterMakers
  const theirs = makers(got)
  makers(want).forEach(([owner, label, make], i) => {
    const a = make()
    let b
    check(`making ${label}`, () => void (b = theirs[i][2]()))
    members(owner, api === 'cannon' ? `new ${label}()` : label, Object.keys(a), a, b)
  })
}
report.finish()
