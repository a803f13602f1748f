// Jolt with one collision step, default solver settings.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'
import { toWorld } from '../lib/vector.js'

const STATIC = 0,
  MOVING = 1

function createInterface(J, capacity, workers) {
  const pairs = new J.ObjectLayerPairFilterTable(2),
    layers = new J.BroadPhaseLayerInterfaceTable(2, 2)
  for (const layer of [STATIC, MOVING]) {
    pairs.EnableCollision(layer, MOVING)
    layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer))
  }
  return new J.JoltInterface(
    Object.assign(new J.JoltSettings(), {
      mMaxWorkerThreads: workers,
      mMaxBodies: capacity + 64,
      mMaxBodyPairs: Math.min(1024 + 12 * capacity, 200000),
      // The npm build has a fixed 10 MB of scratch memory, and aborts when asked for many more contacts than this.
      mMaxContactConstraints: Math.min(1024 + 6 * capacity, 18000),
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: layers,
      mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2),
    }),
  )
}

function describe(J, shape) {
  const dense = (settings) => Object.assign(settings, { mDensity: DENSITY })
  if (shape.kind === 'ball') return dense(new J.SphereShapeSettings(shape.radius))
  if (shape.kind === 'box') return dense(new J.BoxShapeSettings(new J.Vec3(...shape.half)))
  if (shape.kind === 'hull') {
    const hull = dense(new J.ConvexHullShapeSettings())
    for (const point of shape.points) hull.mPoints.push_back(new J.Vec3(...point))
    return hull
  }
  if (shape.kind === 'mesh') {
    const vertices = new J.VertexList(),
      triangles = new J.IndexedTriangleList()
    for (let i = 0; i < shape.vertices.length; i += 3)
      vertices.push_back(new J.Float3(...shape.vertices.slice(i, i + 3)))
    for (let i = 0; i < shape.indices.length; i += 3)
      triangles.push_back(new J.IndexedTriangle(...shape.indices.slice(i, i + 3), 0))
    return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList())
  }
  const compound = new J.StaticCompoundShapeSettings()
  for (const part of shape.parts)
    compound.AddShape(new J.Vec3(...part.offset), new J.Quat(0, 0, 0, 1), describe(J, part.shape), 0)
  return compound
}

export async function load(module, { subpath, threads = 1 }) {
  const workers = subpath.includes('multithread') ? threads - 1 : 0
  const J = await module.default()
  const shapeOf = cached((shape) => describe(J, shape).Create().Get())
  const types = { static: J.EMotionType_Static, kinematic: J.EMotionType_Kinematic, dynamic: J.EMotionType_Dynamic }

  return ({ sleep, capacity }) => {
    const jolt = createInterface(J, capacity, workers),
      system = jolt.GetPhysicsSystem(),
      api = system.GetBodyInterfaceNoLock()
    system.SetGravity(new J.Vec3(0, -GRAVITY, 0))
    const bodies = [],
      handles = [],
      moving = [],
      idOfIndex = [],
      active = new J.BodyIDVector()
    const point = new J.RVec3(0, 0, 0),
      turn = new J.Quat(0, 0, 0, 1),
      vector = new J.Vec3(0, 0, 0)
    const p = J.getPointer(point) >> 2,
      q = J.getPointer(turn) >> 2
    const query = system.GetNarrowPhaseQueryNoLock(),
      ray = new J.RRayCast(),
      { mOrigin, mDirection } = ray
    const raySettings = new J.RayCastSettings(),
      collector = new J.CastRayClosestHitCollisionCollector(),
      hit = collector.mHit
    const anyTree = new J.BroadPhaseLayerFilter(),
      anyLayer = new J.ObjectLayerFilter()
    const anyBody = new J.BodyFilter(),
      anyShape = new J.ShapeFilter()

    // One call per body, then straight off the heap.
    function copyPose(out, id, heap) {
      api.GetPositionAndRotation(handles[id], point, turn)
      const at = 7 * id
      out[at] = heap[p]
      out[at + 1] = heap[p + 1]
      out[at + 2] = heap[p + 2]
      out[at + 3] = heap[q]
      out[at + 4] = heap[q + 1]
      out[at + 5] = heap[q + 2]
      out[at + 6] = heap[q + 3]
    }

    return {
      add(id, { type, shape, position, quaternion, velocity, spin, restless }) {
        point.Set(...position)
        turn.Set(...quaternion)
        const settings = new J.BodyCreationSettings(
          shapeOf(shape),
          point,
          turn,
          types[type],
          type === 'static' ? STATIC : MOVING,
        )
        settings.mFriction = FRICTION
        settings.mLinearDamping = settings.mAngularDamping = 0
        settings.mAllowSleeping = sleep && !restless
        vector.Set(...velocity)
        settings.mLinearVelocity = vector
        vector.Set(0, 0, spin)
        settings.mAngularVelocity = vector
        bodies[id] = api.CreateBody(settings)
        J.destroy(settings)
        handles[id] = bodies[id].GetID()
        api.AddBody(handles[id], type === 'static' ? J.EActivation_DontActivate : J.EActivation_Activate)
        moving[id] = type === 'dynamic'
        idOfIndex[handles[id].GetIndex()] = id
      },
      remove(id) {
        api.RemoveBody(handles[id])
        api.DestroyBody(handles[id])
      },
      join({ a, b, pivotA, pivotB }, scene) {
        const settings = new J.PointConstraintSettings()
        settings.mPoint1.Set(...toWorld(scene[a], pivotA))
        settings.mPoint2.Set(...toWorld(scene[b], pivotB))
        system.AddConstraint(settings.Create(bodies[a], bodies[b]))
      },
      ready: () => system.OptimizeBroadPhase(),
      step: () => jolt.Step(DT, 1),
      read(out) {
        if (sleep) system.GetActiveBodies(J.EBodyType_RigidBody, active)
        const heap = J.HEAPF32
        if (sleep) for (let i = active.size() - 1; i >= 0; i--) copyPose(out, idOfIndex[active.at(i).GetIndex()], heap)
        else for (let id = 0; id < bodies.length; id++) if (moving[id]) copyPose(out, id, heap)
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const reach = rays[r + 6]
          mOrigin.Set(rays[r], rays[r + 1], rays[r + 2])
          mDirection.Set(rays[r + 3] * reach, rays[r + 4] * reach, rays[r + 5] * reach)
          collector.Reset()
          query.CastRay(ray, raySettings, collector, anyTree, anyLayer, anyBody, anyShape)
          out[i] = collector.HadHit() ? hit.mFraction * reach : -1
        }
      },
    }
  }
}
