// box2d3-wasm, with 4 substeps. Its documented getters can cost more than the step itself,
// so `heapRead` offers the best case too: the move events read straight from wasm memory.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'

export async function load(module, engine) {
  let wasm
  const threads = engine.simd && engine.threads > 1 ? engine.threads : 0
  const B = await module.default({ pthreadCount: threads, locateFile: (file, folder) => folder + (wasm = file) })
  if (engine.simd && !wasm?.includes('deluxe')) throw new Error(`wanted the SIMD build but ${wasm} loaded`)

  const vec = ([x, y]) => new B.b2Vec2(x, y)
  const shapesOf = cached((shape) => {
    if (shape.kind === 'ball') return [Object.assign(new B.b2Circle(), { center: vec([0, 0]), radius: shape.radius })]
    if (shape.kind === 'box') return [B.b2MakeBox(shape.half[0], shape.half[1])]
    if (shape.kind === 'hull') return [B.b2MakePolygon(B.b2ComputeHull(shape.points.map(vec)), 0)]
    return shape.parts.map(({ shape: { half }, offset }) =>
      B.b2MakeOffsetBox(half[0], half[1], vec(offset), B.b2MakeRot(0)),
    )
  })
  const types = {
    static: B.b2BodyType.b2_staticBody,
    kinematic: B.b2BodyType.b2_kinematicBody,
    dynamic: B.b2BodyType.b2_dynamicBody,
  }

  return ({ sleep }) => {
    const worldDef = Object.assign(B.b2DefaultWorldDef(), { gravity: vec([0, -GRAVITY]), enableSleep: sleep })
    const tasks = threads ? new B.TaskSystem(threads) : null
    const world = tasks ? B.b2CreateThreadedWorld(worldDef, tasks) : B.b2CreateWorld(worldDef)
    const bodyDef = B.b2DefaultBodyDef(),
      shapeDef = B.b2DefaultShapeDef(),
      jointDef = B.b2DefaultRevoluteJointDef()
    const { position: defPosition, rotation: defRotation, linearVelocity: defVelocity } = bodyDef
    shapeDef.density = DENSITY
    shapeDef.material.friction = FRICTION
    const filter = B.b2DefaultQueryFilter(),
      origin = vec([0, 0]),
      travel = vec([0, 0])
    const bodies = [],
      moving = [],
      idOfIndex = []

    function copyPose(out, id) {
      const p = B.b2Body_GetPosition(bodies[id]),
        q = B.b2Body_GetRotation(bodies[id])
      out[3 * id] = p.x
      out[3 * id + 1] = p.y
      out[3 * id + 2] = q.GetAngle()
      p.delete()
      q.delete()
    }

    function readByGetters(out) {
      if (!sleep) {
        for (let id = 0; id < bodies.length; id++) if (moving[id]) copyPose(out, id)
        return
      }
      const events = B.b2World_GetBodyEvents(world)
      for (let i = 0, count = events.moveCount; i < count; i++) {
        const event = events.GetMoveEvent(i)
        copyPose(out, idOfIndex[event.bodyId.index1])
        event.delete()
      }
      events.delete()
    }

    // Undocumented, and tied to the pinned version. An event is 8 words: user data, x, y, cos, sin, body index, 2 more.
    function readFromHeap(out) {
      const events = B.b2World_GetBodyEvents(world)
      const words = B.HEAPU32,
        floats = new Float32Array(words.buffer)
      for (let left = events.moveCount, e = words[events.$$.ptr >> 2] >> 2; left > 0; left--, e += 8) {
        const at = 3 * idOfIndex[words[e + 5]]
        out[at] = floats[e + 1]
        out[at + 1] = floats[e + 2]
        out[at + 2] = Math.atan2(floats[e + 4], floats[e + 3])
      }
      events.delete()
    }

    return {
      add(id, { type, shape, position, angle, velocity, spin, restless }) {
        bodyDef.type = types[type]
        bodyDef.angularVelocity = spin
        bodyDef.enableSleep = !restless
        defPosition.x = position[0]
        defPosition.y = position[1]
        defVelocity.x = velocity[0]
        defVelocity.y = velocity[1]
        defRotation.SetAngle(angle)
        const body = (bodies[id] = B.b2CreateBody(world, bodyDef))
        for (const part of shapesOf(shape))
          (shape.kind === 'ball' ? B.b2CreateCircleShape : B.b2CreatePolygonShape)(body, shapeDef, part)
        moving[id] = type === 'dynamic'
        idOfIndex[body.index1] = id
      },
      remove: (id) => B.b2DestroyBody(bodies[id]),
      join({ a, b, pivotA, pivotB }) {
        const { base } = jointDef
        Object.assign(base, { bodyIdA: bodies[a], bodyIdB: bodies[b], collideConnected: true })
        base.localFrameA.p.Set(pivotA[0], pivotA[1])
        base.localFrameB.p.Set(pivotB[0], pivotB[1])
        B.b2CreateRevoluteJoint(world, jointDef)
      },
      step() {
        B.b2World_Step(world, DT, 4)
        tasks?.ClearTasks() // Or its task slots run out, and it goes on with one thread.
      },
      read: engine.heapRead ? readFromHeap : readByGetters,
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const reach = rays[r + 6]
          origin.x = rays[r]
          origin.y = rays[r + 1]
          travel.x = rays[r + 3] * reach
          travel.y = rays[r + 4] * reach
          const result = B.b2World_CastRayClosest(world, origin, travel, filter)
          out[i] = result.hit ? result.fraction * reach : -1
          result.delete()
        }
      },
    }
  }
}
