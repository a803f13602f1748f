// Makes one of each class, plays a world with them, and prints the names of each one's members.
import * as api from 'clatter-physics/3d'

const is3D = 'Vec3' in api
const vec = (x, y, z = 0) => (is3D ? new api.Vec3(x, y, z) : new api.Vec2(x, y))
const world = new api.World({ gravity: vec(0, -10) })
const corners = [vec(0, 0), vec(1, 0), vec(0, 1), vec(0, 0, 1)]

function body(shape = new api.Box(vec(1, 1, 1))) {
  const made = new api.Body({ mass: 1, shape, position: vec(world.bodies.length, 0) })
  world.addBody(made)
  return made
}

function argumentsFor(name) {
  if (name === 'DragConstraint') return [body()]
  if (name === 'PointToPointConstraint') return [body(), vec(1, 0), body(), vec(0, 0)]
  if (name === 'PulleyConstraint') return [body(), body(), { groundA: vec(0, 9), groundB: vec(9, 9) }]
  if (name === 'GearConstraint') return [0, 1].map(() => new api.HingeConstraint(body(), body()))
  if (/Constraint$|Equation$|^Spring$/.test(name)) return [body(), body()]
  if (/Vehicle$/.test(name)) return [{ chassisBody: body() }]
  const others = {
    Box: [vec(1, 1, 1)],
    Polygon: [corners.slice(0, 3)],
    Chain: [corners.slice(0, 3)],
    ConvexPolyhedron: [{ vertices: corners }],
    Trimesh: [[0, 0, 0, 1, 0, 0, 0, 1, 0]],
    Heightfield: [[0, 1].map((height) => [height, 0])],
    ContactMaterial: [new api.Material(), new api.Material()],
    Narrowphase: [world],
    PlacedShape: [new api.Capsule()],
  }
  return others[name] ?? []
}

function use(name, object) {
  if (object instanceof api.Shape && name !== 'Shape') body(object)
  if (object instanceof api.Constraint && name !== 'Constraint') world.addConstraint(object)
  if (name === 'Character') world.addBody(Object.assign(object, { shape: new api.Capsule() }))
  if (object instanceof api.Broadphase) world.broadphase = object
  if (/Vehicle$/.test(name)) {
    object.addWheel({})
    object.addToWorld(world)
  }
  object.addEventListener?.('collide', () => {})
}

function membersOf(object) {
  const names = new Set()
  for (let owner = object; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) if (name !== 'constructor') names.add(name)
  }
  return [...names]
}

const objects = { World: world, Body: body() }
for (const [name, Class] of Object.entries(api)) {
  if (!/^[A-Z]/.test(name) || typeof Class !== 'function') continue
  objects[name] ??= new Class(...argumentsFor(name))
  use(name, objects[name])
}
const snapshot = world.snapshot()
for (let step = 0; step < 3; step++) world.step(1 / 60, 1 / 50)
world.restore(snapshot)
// Reading an accessor may make more.
for (const object of Object.values(objects)) for (const name of membersOf(object)) void object[name]
console.log(JSON.stringify(Object.fromEntries(Object.entries(objects).map(([name, made]) => [name, membersOf(made)]))))
