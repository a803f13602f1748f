import { Body, DragConstraint, RaycastResult, Vec3, type World } from 'clatter-physics/3d'
import { drawWorld } from 'clatter-physics/three'
import { BackSide, DoubleSide, MeshLambertMaterial, Plane, type Ray, Raycaster, Vector2, Vector3 } from 'three'
import type { Focus, Stage } from '../../scenes/scene'
import { element } from '../dom'
import { Studio } from './studio'
import type { Grip, Look, Target, View } from './view'

const GROUND = '#2f5a4f'
/** In metres. A static body that is larger than this is the ground. */
const GROUND_RADIUS = 50

const isGround = (body: Body): boolean => body.type === Body.STATIC && body.boundingRadius > GROUND_RADIUS
const toVec3 = ({ x, y, z }: Vector3): Vec3 => new Vec3(x, y, z)

export class View3D implements View {
  readonly canvas = element('canvas')
  readonly #studio: Studio
  readonly #material = new MeshLambertMaterial({ side: DoubleSide, shadowSide: BackSide })
  /** Where the followed body was when the camera last moved with it. */
  readonly #followed = new Vector3()

  constructor(
    private readonly stage: Stage<World>,
    focus: Focus,
  ) {
    this.#studio = new Studio(this.canvas, focus)
  }

  set steerable(value: boolean) {
    this.#studio.controls.enabled = value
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
    if (body?.type !== Body.DYNAMIC) return { body: body ?? undefined }
    const held = body.pointToLocalFrame(hit.hitPointWorld)
    const grab = (): Grip => {
      const drag = new DragConstraint(body, { target: body.pointToWorldFrame(held) })
      world.addConstraint(drag)
      // The body is dragged in the plane that faces the camera.
      const point = new Vector3().copy(drag.target)
      const plane = new Plane().setFromNormalAndCoplanarPoint(ray.direction, point)
      return {
        move: (to) => drag.target.copy(toVec3(this.#rayAt(to).intersectPlane(plane, point) ?? point)),
        release: () => world.removeConstraint(drag),
      }
    }
    return { body, grab }
  }

  locate({ position }: Body): { x: number; y: number } {
    const { x, y } = new Vector3().copy(position).project(this.#studio.camera)
    const box = this.canvas.getBoundingClientRect()
    return { x: box.x + ((1 + x) * box.width) / 2, y: box.y + ((1 - y) * box.height) / 2 }
  }

  draw(look: Look): void {
    const { scene, camera, controls } = this.#studio
    if (this.stage.follow) {
      const { position } = this.stage.follow
      for (const point of [camera.position, controls.target]) point.add(position).sub(this.#followed)
      this.#followed.copy(position)
    }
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
