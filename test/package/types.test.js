// Programs that treat our objects as plain ones, compiled against the published types.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import ts from 'typescript'
import { createGame } from './support.js'

const game = createGame('@vue/reactivity')
const ENGINES = ['2d', '3d', 'cannon']

function load(code, options) {
  game.write({ 'main.mts': code })
  const settings = { strict: true, noEmit: true, module: 'node16', target: 'es2022', types: [], ...options }
  const file = join(game.folder, 'main.mts')
  const program = ts.createProgram([file], ts.convertCompilerOptionsFromJson(settings, game.folder).options)
  return { program, source: program.getSourceFile(file) }
}

function assertCompiles(code, options) {
  const { program, source } = load(code, options)
  const errors = ts.getPreEmitDiagnostics(program, source).map(({ code: number, messageText, start }) => {
    const line = code.split('\n')[source.getLineAndCharacterOfPosition(start).line]
    return `${line.trim()}: TS${number} ${ts.flattenDiagnosticMessageText(messageText, '\n').slice(0, 600)}`
  })
  assert.deepEqual(errors, [])
}

/** The classes that an entry exports, each with its instances' members. */
function classesOf(entry) {
  const { program, source } = load(`export const api = await import('clatter-physics/${entry}')`)
  const checker = program.getTypeChecker()
  const [api] = checker.getExportsOfModule(checker.getSymbolAtLocation(source))
  const values = checker.getTypeOfSymbol(api).getProperties()
  return values.flatMap((symbol) => {
    const [construct] = checker.getTypeOfSymbol(symbol).getConstructSignatures()
    return construct ? { name: symbol.name, members: construct.getReturnType().getProperties() } : []
  })
}

const CLASSES = new Map(ENGINES.map((entry) => [entry, classesOf(entry)]))
const importsOf = (entry) => `import * as api from 'clatter-physics/${entry}'\n`

/** Two subclasses of every class: one overrides all its accessors with fields, and one with accessors. */
function subclassesOf(entry, override) {
  return CLASSES.get(entry).map(({ name, members }) => {
    const keys = members.filter(({ flags }) => flags & ts.SymbolFlags.GetAccessor).map((member) => member.name)
    const fields = keys.map((key) => `${override} ${key} = some${name}.${key}`)
    const accessors = keys.map((key) => `${override} get ${key}() { return super.${key} }`)
    return `
      declare const some${name}: ${name}WithNothing
      abstract class ${name}WithNothing extends api.${name} {}
      abstract class ${name}WithFields extends api.${name} {\n${fields.join('\n')}\n}
      abstract class ${name}WithAccessors extends api.${name} {\n${accessors.join('\n')}\n}`
  })
}

for (const noImplicitOverride of [false, true]) {
  for (const useDefineForClassFields of [false, true]) {
    const options = { noImplicitOverride, useDefineForClassFields }
    const override = noImplicitOverride ? 'override' : ''

    test(`a field or an accessor may override any accessor, with ${JSON.stringify(options)}`, () => {
      for (const entry of ENGINES) {
        const vector = entry === '2d' ? 'new api.Vec2(0, -10)' : 'new api.Vec3(0, -10, 0)'
        const program = `
          class Ghost extends api.Body { ${override} collisionFilterMask = 0 }
          class Earth extends api.World { ${override} gravity = ${vector} }
          class Heavy extends api.Body {
            ${override} get mass() { return super.mass }
            ${override} set mass(value: number) { super.mass = 2 * value }
          }
          for (const body of [new Ghost(), new Heavy()]) new Earth().addBody(body)`
        assertCompiles(importsOf(entry) + program + subclassesOf(entry, override).join(''), options)
      }
    })
  }
}

for (const entry of ENGINES) {
  test(`no class of /${entry} has a member that a program cannot see`, () => {
    assert.ok(CLASSES.get(entry).length > 30)
    const isHidden = ({ name, declarations = [] }) =>
      name.startsWith('#') || declarations.some((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private)
    assert.deepEqual(
      CLASSES.get(entry).flatMap(({ name, members }) =>
        members.filter(isHidden).map((member) => `${name}.${member.name}`),
      ),
      [],
    )
  })

  test(`whatever /${entry} makes keeps its type inside a Vue ref`, () => {
    const each = CLASSES.get(entry).map(
      ({ name }) => `{ type T = InstanceType<typeof api.${name}>; const unwrap = (value: UnwrapRef<T>): T => value }`,
    )
    assertCompiles(`
      import { reactive, ref, type UnwrapRef } from '@vue/reactivity'
      ${importsOf(entry)}
      const world = new api.World()
      world.addBody(ref(new api.Body()).value)
      world.restore(reactive({ saved: world.snapshot() }).saved)
      ${each.join('\n')}`)
  })
}

for (const entry of ['3d', 'cannon']) {
  test(`the shapes and maths of /${entry} take any vector and any row of heights, and give back their own`, () => {
    assertCompiles(`${importsOf(entry)}
      const [at, turn] = [{ x: 1, y: 2, z: 3 } as const, { x: 0, y: 0, z: 0, w: 1 } as const]
      const size: api.Vec3 = new api.Box(at).halfExtents.vadd(at)
      const hull = new api.ConvexPolyhedron({ vertices: [at], normals: [at], axes: [at] })
      const vertices: api.Vec3[] = hull.vertices
      hull.transformAllPoints(at, turn)
      hull.calculateWorldAABB(at, turn, size, size)
      const box: api.AABB = new api.AABB({ lowerBound: at }).copy({ lowerBound: at, upperBound: at })
      const field = new api.Heightfield([new Float32Array(2), new Int16Array(2), [0, 1]])
      const rows: number[][] = new api.Heightfield([[0, 1]]).data
      const readBack = (hull: api.ConvexPolyhedronOptions, frame: api.TransformOptions) =>
        frame.quaternion?.vmult(hull.vertices![0].unit(), frame.position)
      // @ts-expect-error: it has no z
      new api.Box({ x: 1, y: 2 })`)
  })
}

test('a character can be subclassed, and the answers of queries have the types of their dimension', () => {
  for (const entry of ENGINES) {
    const [Vector, point, turn] =
      entry === '2d'
        ? ['api.Vec2', '{ x: 1, y: 2 }', 'angle: 1']
        : ['api.Vec3', '{ x: 1, y: 2, z: 3 }', 'quaternion: new api.Quaternion()']
    assertCompiles(`${importsOf(entry)}
      class Player extends api.Character {
        stepHeight = 0.5
        shape = new api.Capsule(0.3, 1.2)
        jump(speed = 5): void { if (this.isGrounded) super.jump(speed) }
      }
      const [world, shape, point] = [new api.World(), new api.Capsule(), ${point}]
      const options: api.CharacterOptions = { shape, position: point, up: null, walkVelocity: point, mass: 60 }
      const player = new Player(options)
      world.addBody(player)
      player.walkVelocity = player.up = point
      player.up = null
      const ground: api.Body | null = player.groundBody
      const vectors: ${Vector}[] = [player.up, player.walkVelocity, player.groundNormal]
      player.on('collide', ({ target }) => target.setShape(shape))
      world.raycastAny(point, point, { filter: (body, part) => body !== player && part.body?.mass === 1 })
      const [nearest]: api.ClosestPoint[] = world.closestPoints(shape, point, { maxDistance: 1, ${turn} })
      const slide: api.SlideResult = world.slideShape(shape, point, point, { up: point, stepHeight: 0, ${turn} })
      vectors.push(nearest.normal, slide.displacement, slide.hits[0].point)
      // @ts-expect-error: it has no setter
      player.isGrounded = true
      // @ts-expect-error: not a number
      new api.Character({ stepHeight: 'high' })`)
  }
})

test('wrong programs are still refused', () => {
  assertCompiles(`
    import * as flat from 'clatter-physics/2d'
    import { Body, World } from 'clatter-physics/3d'
    const world = new World()
    // @ts-expect-error: a world has the members that a snapshot shows, but is not one
    world.restore(world)
    // @ts-expect-error: the other dimension
    world.addBody(new flat.Body())
    // @ts-expect-error: it has no setter
    new Body().invInertiaWorld = new Body().invInertiaWorld
    // @ts-expect-error: not a number
    class Odd extends Body { mass = 'heavy' }`)
})

test('`on` is typed by the name of the event', () => {
  for (const entry of ENGINES) {
    assertCompiles(`${importsOf(entry)}
      class Player extends api.Body { lives = 3 }
      const [world, player] = [new api.World(), new Player()]
      const off: () => void = player.on('collide', ({ body, contact, target }) => {
        target.lives -= body.mass * contact.getImpactVelocityAlongNormal()
      })
      world.on('collide', ({ bodyA, bodyB }) => world.removeBody(bodyA.mass < bodyB.mass ? bodyA : bodyB))
      world.on('preSolve', (contact) => { contact.enabled = contact.normal.y > 0 })
      world.on('sensorEnter', ({ sensor, shape }) => sensor.removeShape(shape))
      world.on('constraintBreak', ({ constraint, force }) => force.length() > 1 && world.removeConstraint(constraint))
      const targets: api.EventTarget[] = [world, player]
      targets[0].on('anything', (event) => event.whatever)
      player.addEventListener('hurt', (event: { damage: number }) => event.damage)
      // @ts-expect-error: a slip in the name
      player.on('colide', () => {})
      // @ts-expect-error: only a world has it
      player.on('postStep', () => {})
      // @ts-expect-error: a world's event names both bodies
      world.on('collide', ({ body }) => body)`)
  }
})

test("three.js's vectors and plain objects are taken where a vector is only read, and options can be read back", () => {
  for (const entry of ['3d', 'cannon']) {
    assertCompiles(`${importsOf(entry)}
      declare class Vector3 { x: number; y: number; z: number; copy(other: Vector3): this; isVector3: true }
      for (const v of [new Vector3(), { x: 1, y: 2, z: 3 } as const]) {
        const quaternion = { x: 0, y: 0, z: 0, w: 1 }
        const world = new api.World({ gravity: v })
        const body = new api.Body({ position: v, angularVelocity: v, quaternion, shape: new api.Box(v) })
        world.gravity = body.position = body.torque = v
        body.addShape(new api.Sphere(1), v, quaternion).applyImpulse(v, v)
        body.pointToLocalFrame(v).vadd(v).dot(v)
        world.raycastClosest(v, v)
        world.overlapAABB({ lowerBound: v, upperBound: v })
        new api.HingeConstraint(body, body, { pivotA: v, axisA: v }).pivotB = v
        new api.Heightfield([new Float32Array(2), new Float32Array(2)])
      }
      const spawn = (options: api.BodyOptions, rules: api.WorldOptions) => options.position?.vadd(rules.gravity!.clone())`)
  }
})

test('joints and equations take any vector, can be subclassed, and type their event', () => {
  for (const entry of ENGINES) {
    const point = entry === '2d' ? '{ x: 1, y: 2 }' : '{ x: 1, y: 2, z: 3 }'
    const program = `
      const [a, b, point] = [new api.Body(), new api.Body(), ${point}]
      class Door extends api.HingeConstraint {
        override maxForce = 10
        override enableMotor(): void { super.enableMotor() }
      }
      class Bumper extends api.ContactEquation {
        override restitution = 1
        override computeB(h: number): number { return 2 * super.computeB(h) }
      }
      class Drill extends api.RotationalMotorEquation { override targetVelocity = 5 }
      const door = new Door(a, b, { pivotA: point })
      door.pivotB = point
      door.limits = { lower: 0 }
      door.equations.push(new Bumper(a, b), new Drill(a, b), new api.FrictionEquation(a, b))
      const joints: api.Constraint[] = [door, new api.PointToPointConstraint(a, point, b, point), new api.DragConstraint(a, { target: point })]
      new api.PrismaticConstraint(a, b, { axisA: point }).setMotorSpeed(api.ContactEquation.idCounter)
      new api.Spring(a, b, { localAnchorA: point }).setWorldAnchorB(point)
      const read = (options: api.HingeConstraintOptions) => options.pivotA?.length()
      door.on('break', ({ force, constraint, target }) => target.angle + force.length() + constraint.bodyA.mass)
      // @ts-expect-error
      door.on('snap', () => {})
      // @ts-expect-error
      door.on('break', ({ body }) => body)`
    assertCompiles(importsOf(entry) + program, { noImplicitOverride: true })
  }
})
