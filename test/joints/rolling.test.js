import test from 'node:test'
import * as solid from 'clatter-physics/3d'
import { under } from './exact-rigs.js'
import { sceneOf } from './support.js'

const { Box, Capsule, PointToPointConstraint, Vec3 } = solid

test('a limb that hangs from a joint and rolls on the floor gains no speed', () => {
  const { add, hook, join, run } = sceneOf(solid)
  add(0, 0, -1, { shape: new Box(new Vec3(5, 1, 5)) })
  const [slope, half, radius] = [0.3, 0.15, 0.05]
  const limb = add(2, half * Math.cos(slope), radius + half * Math.sin(slope), { shape: new Capsule(radius, 2 * half) })
  limb.quaternion.setFromAxisAngle(Vec3.UNIT_Z, slope - Math.PI / 2)
  const end = new Vec3(0, half, 0)
  const { x, y } = limb.pointToWorldFrame(end)
  join(new PointToPointConstraint(hook(x, y), new Vec3(), limb, end))
  run(0.5)
  limb.angularVelocity.copy(limb.vectorToWorldFrame(new Vec3(0, 2, 0)))
  run(0.2)
  const start = limb.angularVelocity.length()
  run(5, () => under(limb.angularVelocity.length(), 1.01 * start, 'the spin'))
})
