// Havok through its raw HP_ calls. Poses come from the body buffer, as 4x4 column-major matrices.
import { DENSITY, DT, FRICTION, GRAVITY, RAY_SIZE } from '../lib/rules.js'
import { cached } from '../lib/util.js'

const ZERO = [0, 0, 0],
  UPRIGHT = [0, 0, 0, 1]

function writeQuaternion(out, at, heap, m) {
  const xx = heap[m],
    yy = heap[m + 5],
    zz = heap[m + 10]
  const xy = heap[m + 1],
    yx = heap[m + 4],
    xz = heap[m + 2],
    zx = heap[m + 8],
    yz = heap[m + 6],
    zy = heap[m + 9]
  let x, y, z, w
  if (xx + yy + zz > 0) {
    x = yz - zy
    y = zx - xz
    z = xy - yx
    w = 1 + xx + yy + zz
  } else if (xx > yy && xx > zz) {
    x = 1 + xx - yy - zz
    y = xy + yx
    z = xz + zx
    w = yz - zy
  } else if (yy > zz) {
    x = xy + yx
    y = 1 - xx + yy - zz
    z = yz + zy
    w = zx - xz
  } else {
    x = xz + zx
    y = yz + zy
    z = 1 - xx - yy + zz
    w = xy - yx
  }
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w)
  out[at] = x * scale
  out[at + 1] = y * scale
  out[at + 2] = z * scale
  out[at + 3] = w * scale
}

export async function load(module, engine) {
  const H = await module.default({ wasmBinary: await engine.readWasm() })

  function upload(heapName, values) {
    const address = H._malloc(4 * values.length)
    H[heapName].set(values, address >> 2)
    return address
  }
  function create({ kind, radius, half, points, vertices, indices, parts }) {
    if (kind === 'ball') return H.HP_Shape_CreateSphere(ZERO, radius)[1]
    if (kind === 'box')
      return H.HP_Shape_CreateBox(
        ZERO,
        UPRIGHT,
        half.map((h) => 2 * h),
      )[1]
    if (kind === 'hull') return H.HP_Shape_CreateConvexHull(upload('HEAPF32', points.flat()), points.length)[1]
    if (kind === 'mesh') {
      return H.HP_Shape_CreateMesh(
        upload('HEAPF32', vertices),
        vertices.length / 3,
        upload('HEAPU32', indices),
        indices.length / 3,
      )[1]
    }
    const [, container] = H.HP_Shape_CreateContainer()
    for (const part of parts) H.HP_Shape_AddChild(container, shapeOf(part.shape), [part.offset, UPRIGHT, [1, 1, 1]])
    return container
  }
  const shapeOf = cached((shape) => {
    const made = create(shape)
    H.HP_Shape_SetDensity(made, DENSITY)
    H.HP_Shape_SetMaterial(made, [FRICTION, FRICTION, 0, H.MaterialCombine.GEOMETRIC_MEAN, H.MaterialCombine.MAXIMUM])
    return made
  })
  const massOf = cached((shape) => H.HP_Shape_BuildMassProperties(shapeOf(shape))[1])

  return ({ sleep }) => {
    const [, world] = H.HP_World_Create()
    H.HP_World_SetGravity(world, [0, -GRAVITY, 0])
    H.HP_World_SetIdealStepTime(world, DT)
    const bodies = [],
      offsets = []
    const [, collector] = H.HP_QueryCollector_Create(1)
    const from = [0, 0, 0],
      to = [0, 0, 0],
      query = [from, to, [~0, ~0], false, [0n]]
    return {
      add(id, { type, shape, position, quaternion, velocity, spin, restless }) {
        const body = (bodies[id] = H.HP_Body_Create()[1])
        H.HP_Body_SetShape(body, shapeOf(shape))
        H.HP_Body_SetMotionType(body, H.MotionType[type.toUpperCase()])
        H.HP_Body_SetQTransform(body, [position, quaternion])
        if (type !== 'static') {
          H.HP_Body_SetMassProperties(body, massOf(shape))
          H.HP_Body_SetLinearDamping(body, 0)
          H.HP_Body_SetAngularDamping(body, 0)
        }
        H.HP_World_AddBody(world, body, false)
        if (type !== 'static' && (!sleep || restless))
          H.HP_Body_SetActivationControl(body, H.ActivationControl.ALWAYS_ACTIVE)
        if (velocity.some(Boolean)) H.HP_Body_SetLinearVelocity(body, velocity)
        if (spin) H.HP_Body_SetAngularVelocity(body, [0, 0, spin])
        offsets[id] = type === 'dynamic' ? H.HP_Body_GetWorldTransformOffset(body)[1] : -1
      },
      remove(id) {
        H.HP_World_RemoveBody(world, bodies[id])
        H.HP_Body_Release(bodies[id])
      },
      join({ a, b, pivotA, pivotB }) {
        const [, joint] = H.HP_Constraint_Create()
        H.HP_Constraint_SetParentBody(joint, bodies[a])
        H.HP_Constraint_SetChildBody(joint, bodies[b])
        H.HP_Constraint_SetAnchorInParent(joint, pivotA, [1, 0, 0], [0, 1, 0])
        H.HP_Constraint_SetAnchorInChild(joint, pivotB, [1, 0, 0], [0, 1, 0])
        for (const axis of 'XYZ')
          H.HP_Constraint_SetAxisMode(joint, H.ConstraintAxis[`LINEAR_${axis}`], H.ConstraintAxisLimitMode.LOCKED)
        H.HP_Constraint_SetCollisionsEnabled(joint, 1)
        H.HP_Constraint_SetEnabled(joint, 1)
      },
      step: () => H.HP_World_Step(world, DT),
      read(out) {
        const buffer = H.HP_World_GetBodyBuffer(world)[1],
          heap = H.HEAPF32
        for (let id = 0, at = 0; id < offsets.length; id++, at += 7) {
          if (offsets[id] < 0) continue
          const m = (buffer + offsets[id]) >> 2,
            x = heap[m + 12],
            y = heap[m + 13],
            z = heap[m + 14]
          // There is no list of awake bodies; an unchanged position is the cheapest sign of sleep.
          if (sleep && x === out[at] && y === out[at + 1] && z === out[at + 2]) continue
          out[at] = x
          out[at + 1] = y
          out[at + 2] = z
          writeQuaternion(out, at + 3, heap, m)
        }
      },
      cast(rays, out) {
        for (let i = 0, r = 0; i < out.length; i++, r += RAY_SIZE) {
          const reach = rays[r + 6]
          for (let k = 0; k < 3; k++) to[k] = (from[k] = rays[r + k]) + rays[r + 3 + k] * reach
          H.HP_World_CastRayWithCollector(world, collector, query)
          const hits = H.HP_QueryCollector_GetNumHits(collector)[1]
          out[i] = hits ? H.HP_QueryCollector_GetCastRayResult(collector, 0)[1][0] * reach : -1
        }
      },
    }
  }
}
