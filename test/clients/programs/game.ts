// The ways in which TypeScript programs use cannon-es. It is only compiled, against either package.
import * as CANNON from 'cannon-es'
import { Body, type BodyOptions, type BodyType, type RayOptions, Vec3, type WheelInfoOptions } from 'cannon-es'

class Player extends Body {
  health = 100
  constructor(options: BodyOptions) {
    super({ ...options, mass: 70, type: Body.DYNAMIC, shape: new CANNON.Sphere(1) })
    this.addEventListener('collide', (event: { body: Body; contact: CANNON.ContactEquation }) => {
      if (event.contact.bi.id === this.id) this.health -= event.contact.getImpactVelocityAlongNormal()
    })
  }
}

class Level extends CANNON.World {
  override step(dt: number, elapsed?: number, most?: number): void {
    super.step(dt, elapsed, most)
  }
}

class GearEquation extends CANNON.Equation {
  override computeB(h: number): number {
    this.jacobianElementA.rotational.set(0, 0, 1)
    return -this.computeGW() * this.b - h * this.computeGiMf() * this.bi.invMassSolve
  }
}

class Gear extends CANNON.Constraint {
  constructor(bodyA: Body, bodyB: Body, options?: CANNON.ConstraintOptions) {
    super(bodyA, bodyB, options)
    this.equations.push(new GearEquation(this.bodyA, this.bodyB, -1e6, 1e6))
  }
  override update(): void {
    this.bodyA.quaternion.vmult(Vec3.UNIT_Z, this.equations[0].jacobianElementA.rotational)
  }
}

class PairsBroadphase extends CANNON.Broadphase {
  override collisionPairs(world: CANNON.World, first: Body[], second: Body[]): void {
    if (this.dirty) this.intersectionTest(world.bodies[0], world.bodies[1], first, second)
  }
}

export function build(): CANNON.World {
  const world: CANNON.World = new Level({ gravity: new Vec3(0, -9.82, 0), allowSleep: true, quatNormalizeFast: true })
  ;(world.solver as CANNON.GSSolver).iterations = 20
  const solver: CANNON.Solver = new CANNON.SplitSolver(new CANNON.GSSolver())
  world.solver = solver
  for (const broadphase of [new CANNON.SAPBroadphase(world), new CANNON.NaiveBroadphase(), new PairsBroadphase()])
    world.broadphase = broadphase
  world.broadphase = new CANNON.GridBroadphase(new Vec3(), new Vec3(9, 9, 9), 3, 3, 3)
  world.broadphase.useBoundingBoxes = world.broadphase.dirty = true
  world.quatNormalizeSkip = 0
  world.frictionGravity = undefined
  world.subsystems.push(new CANNON.SPHSystem())
  world.defaultContactMaterial.contactEquationStiffness = 1e9
  const [ice, steel] = [new CANNON.Material('ice'), new CANNON.Material({ friction: 1 })]
  world.addContactMaterial(new CANNON.ContactMaterial(ice, steel, { friction: 0 }))

  const player = new Player({ position: new Vec3(), material: ice })
  const type: BodyType = CANNON.BODY_TYPES.KINEMATIC
  const ground = new Body({ type }).addShape(
    new CANNON.Heightfield([[0]], { elementSize: 2 }),
    new Vec3(),
    new CANNON.Quaternion(),
  )
  const shapes: CANNON.Shape[] = [
    new CANNON.Cylinder(),
    new CANNON.Trimesh([], []),
    new CANNON.Particle(),
    new CANNON.Plane(),
  ]
  for (const shape of shapes) ground.addShape(shape)
  const hinge = new CANNON.HingeConstraint(player, ground, { axisA: Vec3.UNIT_Y, collideConnected: false })
  const pin: CANNON.PointToPointConstraint = hinge
  const joints: CANNON.Constraint[] = [
    pin,
    new Gear(player, ground),
    new CANNON.PointToPointConstraint(player, new Vec3(), ground, new Vec3(), 1e3),
    new CANNON.DistanceConstraint(player, ground, 2),
    new CANNON.LockConstraint(player, ground, { maxForce: 1 }),
    new CANNON.ConeTwistConstraint(player, ground, { angle: 1, twistAngle: 1 }),
  ]
  for (const joint of joints) world.addConstraint(joint)
  hinge.motorEquation.targetVelocity = hinge.equationZ.multiplier
  new CANNON.Spring(player, ground, { localAnchorA: new Vec3() }).applyForce()

  const wheel: WheelInfoOptions = { radius: 1, directionLocal: new Vec3(0, -1, 0) }
  const car = new CANNON.RaycastVehicle({ chassisBody: player, indexUpAxis: 1 })
  ground.position.copy(car.getWheelTransformWorld(car.addWheel(wheel)).position)
  new CANNON.RigidVehicle({ chassisBody: ground }).addWheel({ body: player, axis: new Vec3(), direction: new Vec3() })
  return world
}

export function inspect(world: CANNON.World): (Body | null)[] {
  const result = new CANNON.RaycastResult()
  const options: RayOptions = { mode: CANNON.RAY_MODES.CLOSEST, skipBackfaces: true, result }
  new CANNON.Ray(new Vec3(), new Vec3()).intersectWorld(world, options)
  world.raycastClosest(new Vec3(), new Vec3(), options, result)
  world.raycastAll(new Vec3(), new Vec3(), { mode: CANNON.Ray.ALL, collisionFilterMask: 2 }, (hit) => hit.abort())
  world.rayTest(new Vec3(), new Vec3(), result)
  for (const body of world.bodies) {
    body.position = body.initPosition.vadd(body.interpolatedPosition)
    body.interpolatedPosition = body.position
    body.aabbNeedsUpdate = true
    body.boundingRadius = 2
    body.sleepState = Body.AWAKE
    body.world?.internalStep(body.world.default_dt)
    body.dispatchEvent(Body.sleepEvent)
    for (const shape of body.shapes) {
      if (shape.type === CANNON.SHAPE_TYPES.SPHERE) (shape as CANNON.Sphere).radius = 2
      if (shape instanceof CANNON.Box)
        shape.convexPolyhedronRepresentation.computeWorldVertices(body.position, body.quaternion)
      if (shape instanceof CANNON.Heightfield) shape.pillarConvex.vertices[0].vadd(shape.pillarOffset, body.force)
      const kind: CANNON.ShapeType | 0 = shape.type
      body.collisionFilterGroup = kind
    }
  }
  world.contacts = []
  const [{ bi, sj }] = world.contacts
  return [result.body, bi, sj.body, world.constraints[0].bodyB, world.getBodyById(1), world.idToBodyMap[1]]
}
