import { Body, DragConstraint, RaycastResult, Vec3, type World } from 'clatter-physics/3d'
import { drawWorld } from 'clatter-physics/three'
import { BackSide, DoubleSide, MeshLambertMaterial, Plane, type Ray, Raycaster, Vector2, Vector3 } from 'three'
import type { Focus, Stage } from '../../scenes/scene'
import { element } from '../dom'
import { Follower } from './follower'
import { Studio } from './studio'
import { type Grip, gripBy, type Look, type Target, type View } from './view'

const GROUND = '#2f5a4f'
/** In metres. A static body that is larger than this is the ground. */
const GROUND_RADIUS = 50
/** A place that is off the page. */
const BEHIND_CAMERA = { x: -1e4, y: -1e4 }

const isGround = (body: Body): boolean => body.type === Body.STATIC && body.boundingRadius > GROUND_RADIUS
const toVec3 = ({ x, y, z }: Vector3): Vec3 => new Vec3(x, y, z)

export class View3D implements View {
  readonly canvas = element('canvas')
  readonly follower: Follower
  readonly #studio: Studio
  readonly #material = new MeshLambertMaterial({ side: DoubleSide, shadowSide: BackSide })
  /** Where the follower was when the camera last moved with it. */
  readonly #followed = new Vector3()

  constructor(
    private readonly stage: Stage<World>,
    focus: Focus,
  ) {
    this.follower = new Follower(stage.follow)
    this.#studio = new Studio(this.canvas, focus)
  }

  /** The controls stay enabled, so that they know of the first finger if a second makes a pinch of it. */
  set steerable(value: boolean) {
    Object.assign(this.#studio.controls, { enableRotate: value, enablePan: value })
  }

  get azimuth(): number {
    return this.#studio.controls.getAzimuthalAngle()
  }

  targetAt(pointer: PointerEvent): Target {
    const { world } = this.stage
    const ray = this.#rayAt(pointer)
    const hit = new RaycastResult()
    world.raycastClosest(toVec3(ray.origin), toVec3(ray.at(this.#studio.camera.far, new Vector3())), {}, hit)
    const { body } = hit
    if (!body) return {}
    const held = body.pointToLocalFrame(hit.hitPointWorld)
    const grab = (): Grip => {
      const drag = new DragConstraint(body, { target: body.pointToWorldFrame(held) })
      // The body is dragged in the plane that faces the camera.
      const point = new Vector3().copy(drag.target)
      const plane = new Plane().setFromNormalAndCoplanarPoint(ray.direction, point)
      return gripBy(world, drag, (to) =>
        drag.target.copy(toVec3(this.#rayAt(to).intersectPlane(plane, point) ?? point)),
      )
    }
    return { body, point: held, grab: body.type === Body.DYNAMIC ? grab : undefined }
  }

  locate(body: Body, point = new Vec3()): { x: number; y: number } {
    const { x, y, z } = new Vector3().copy(body.pointToWorldFrame(point)).project(this.#studio.camera)
    if (z > 1) return BEHIND_CAMERA
    const box = this.canvas.getBoundingClientRect()
    return { x: box.x + ((1 + x) * box.width) / 2, y: box.y + ((1 - y) * box.height) / 2 }
  }

  draw(look: Look): void {
    const { scene, camera, controls } = this.#studio
    const { position } = this.follower
    for (const point of [camera.position, controls.target]) point.add(position).sub(this.#followed)
    this.#followed.copy(position)
    const colorOf = (body: Body): string | undefined => look.colorOf(body) ?? (isGround(body) ? GROUND : undefined)
    drawWorld(scene, this.stage.world, { ...look, colorOf, material: this.#material })
    this.#studio.render()
  }

  close(): void {
    this.#studio.close()
  }

  #rayAt({ clientX, clientY }: PointerEvent): Ray {
    const box = this.canvas.getBoundingClientRect()
    const caster = new Raycaster()
    caster.setFromCamera(
      new Vector2((2 * (clientX - box.x)) / box.width - 1, 1 - (2 * (clientY - box.y)) / box.height),
      this.#studio.camera,
    )
    return caster.ray
  }
}
