// Compares the public surface of the module with Rapier's, by reflection: exports, enum values, statics, prototype
// members, base classes, and the fields of freshly made objects. Extra members are allowed.
import { brief, reporter } from '../lib/env.js'
import { original, rapierOptions, underTest } from './lib/env.js'
import { NO_TURN, v } from './lib/maths.js'

// Both tables are matched against `Export` and `Export.member`. Underscore names are left out too.
const INTERNAL = [
  [/\.(raw\w*|intoRaw|fromRaw)$|^SdpMatrix3Ops/, 'a handle into, or a conversion for, Rapier’s own WebAssembly'],
  [
    /\.(finalizeDeserialization|newTyped|unmap|castClosure|ensureShapeIsCached)$/,
    'keeps the wrappers in step with that WebAssembly',
  ],
  [
    /^((Physics|Serialization|DebugRender)Pipeline|CCDSolver|BroadPhase)\./,
    'takes the raw sets; World has the public form',
  ],
  [/^\w+Set\.(create\w+|remove)$/, 'takes the other raw sets; World has the public form'],
  [
    /^(\w+Set|IslandManager|NarrowPhase|IntegrationParameters|Temp\w+)\.free$/,
    'called by World.free and EventQueue alone',
  ],
]
const NOT_PLANNED = [
  [/^Voxels|^ColliderDesc\.voxels$|^Collider\.\w+Voxel/, 'voxels'],
  [/SoftBod/, 'soft bodies, which come with later versions of Rapier'],
]

const corners = () => new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1])
const faces = () => new Uint32Array([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3])

// Plain records, with arguments for their constructors. Programs read and write their fields, so the values must match.
const RECORDS = {
  RigidBodyDesc: [1],
  Vector3: [1, 2, 3],
  Quaternion: [0, 0.6, 0, 0.8],
  Ray: [v(1), v(0, 1)],
  Ball: [1],
  Cuboid: [1, 2, 3],
  RoundCuboid: [1, 2, 3, 0.5],
  Capsule: [1, 2],
  Cylinder: [1, 2],
  RoundCylinder: [1, 2, 0.5],
  Cone: [1, 2],
  RoundCone: [1, 2, 0.5],
  HalfSpace: [v(0, 1)],
  Segment: [v(1), v(2)],
  Triangle: [v(1), v(0, 1), v(0, 0, 1)],
  RoundTriangle: [v(1), v(0, 1), v(0, 0, 1), 0.5],
  Polyline: [corners(), new Uint32Array([0, 1, 1, 2])],
  TriMesh: [corners(), faces(), 144],
  ConvexPolyhedron: [corners(), faces()],
  RoundConvexPolyhedron: [corners(), faces(), 0.5],
  Heightfield: [1, 1, new Float32Array([0, 1, 2, 3]), v(1, 2, 3), 1],
  SdpMatrix3: [new Float32Array([1, 2, 3, 4, 5, 6])],
}
const JOINTS = {
  fixed: [v(1), NO_TURN, v(2), NO_TURN],
  spherical: [v(1), v(2)],
  revolute: [v(1), v(2), v(0, 1)],
  prismatic: [v(1), v(2), v(0, 1)],
  generic: [v(1), v(2), v(0, 1), 7],
  rope: [3, v(1), v(2)],
  spring: [3, 4, 5, v(1), v(2)],
}
const newWorld = (R) => new R.World(v(0, -10))
const SAMPLES = [
  ...Object.entries(RECORDS).map(([name, args]) => [name, `new ${name}()`, (R) => new R[name](...args)]),
  ...Object.entries(JOINTS).map(([name, args]) => [
    'JointData',
    `JointData.${name}()`,
    (R) => R.JointData[name](...args),
  ]),
  ['ColliderDesc', 'ColliderDesc.ball()', (R) => R.ColliderDesc.ball(1)],
  ['World', 'new World()', newWorld],
  ['IntegrationParameters', 'world.integrationParameters', (R) => newWorld(R).integrationParameters],
]

const settings = rapierOptions()
const report = reporter(settings)
const [want, got] = [await original(), await underTest(settings)]

function check(member, label, test) {
  if (!settings.only.test(label) || member.includes('._')) return
  const reason = [...INTERNAL, ...NOT_PLANNED].find(([pattern]) => pattern.test(member))?.[1]
  if (reason) return report.skip(label, reason)
  try {
    report.record(label, test())
  } catch (error) {
    report.record(label, brief(error))
  }
}

const classOf = (object) => Object.keys(want).find((name) => want[name] === object.constructor)

/** The first difference between two values. An object that wraps WebAssembly need only be of the same class. */
function difference(a, b, path) {
  if (typeof a !== typeof b || (a === null) !== (b === null))
    return b === undefined ? `${path} is missing` : `${path} is of another type`
  if (typeof a === 'function') return
  if (typeof a !== 'object' || a === null) {
    const close = typeof a === 'number' && !Number.isInteger(a) && Math.abs(a - b) <= 1e-6 * Math.abs(a)
    return close || a === b ? undefined : `${path} is ${b}, expected ${a}`
  }
  if ('raw' in a) return b instanceof got[classOf(a)] ? undefined : `${path} is not a ${classOf(a)}`
  return Object.keys(a)
    .map((key) => difference(a[key], b[key], `${path}.${key}`))
    .find(Boolean)
}

const ownNames = (object, less) => Object.getOwnPropertyNames(object).filter((key) => !less.includes(key))
const accessor = (object, key) =>
  object && (Object.getOwnPropertyDescriptor(object, key) ?? accessor(Object.getPrototypeOf(object), key))
const sampleOf = (name) => SAMPLES.find(([owner]) => owner === name)?.[2](got)

/** A method must be a method. An accessor may be a plain field, but one that can be written must stay so. */
function prototypeMember(name, key) {
  const { value, set } = accessor(want[name].prototype, key)
  const found = accessor(got[name]?.prototype, key) ?? (got[name] && accessor(sampleOf(name), key))
  if (!found) return 'missing'
  if (value) return typeof found.value === 'function' ? undefined : 'not a method'
  if (typeof found.value === 'function') return 'a method, expected a property'
  if (set && !found.set && !found.writable) return 'cannot be written'
}

for (const [name, value] of Object.entries(want).filter(([key]) => key !== 'default')) {
  check(name, `import { ${name} }`, () => (typeof got[name] === typeof value ? undefined : 'missing'))
  check(name, `default.${name}`, () => (got[name] && got.default?.[name] === got[name] ? undefined : 'missing'))
  const isFunction = typeof value === 'function'
  for (const key of ownNames(value, isFunction ? ['length', 'name', 'prototype'] : [])) {
    check(`${name}.${key}`, `${name}.${key}`, () => difference(value[key], got[name]?.[key], key))
  }
  if (!isFunction || !/^[A-Z]/.test(name)) continue
  for (const key of ownNames(value.prototype, ['constructor'])) {
    check(`${name}.${key}`, `${name}.prototype.${key}`, () => prototypeMember(name, key))
  }
  const base = classOf(Object.getPrototypeOf(value.prototype))
  if (base)
    check(name, `${name} extends ${base}`, () =>
      got[name]?.prototype instanceof got[base] ? undefined : 'it does not',
    )
}

for (const [owner, label, make] of SAMPLES) {
  const sample = make(want)
  const getters = ownNames(want[owner].prototype, []).filter((key) => accessor(sample, key).get)
  for (const key of [...Object.keys(sample), ...getters]) {
    // contact_erp follows from the stiffness of Rapier's own contacts.
    const compare = (a, b) =>
      key === 'contact_erp' ? difference(typeof a, typeof b, 'its type') : difference(a, b, key)
    check(`${owner}.${key}`, `${label}.${key}`, () => compare(sample[key], make(got)[key]))
  }
}
report.finish()
