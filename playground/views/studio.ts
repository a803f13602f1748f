import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Quaternion,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import type { Focus } from '../../scenes/scene'
import { fitCanvas } from '../dom'

const BACKGROUND = '#10151d'
const FIELD_OF_VIEW = 38
const TOWARDS_CAMERA = [0.42, 0.45, 1]
const TOWARDS_SUN = new Vector3(-0.6, 0.9, 0.55).normalize()

/** A lit three.js scene on a canvas, with a camera that orbits a focus. */
export class Studio {
  readonly scene = new Scene()
  readonly camera: PerspectiveCamera
  readonly controls: OrbitControls
  readonly #renderer: WebGLRenderer
  readonly #sun = new DirectionalLight('#fff4e5', 2.1)
  readonly #fog = new Fog(BACKGROUND)
  readonly #towardsSun: Vector3
  readonly #size: number

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly focus: Focus,
  ) {
    const size = (this.#size = Math.max(focus.width, focus.height))
    const context = canvas.getContext('webgl2', { antialias: true })
    if (!context)
      throw new Error('3D needs WebGL 2, which this browser lacks or has switched off. The 2D scenes work without it.')
    this.#renderer = new WebGLRenderer({ canvas, context })
    this.#renderer.shadowMap.enabled = true

    this.camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, size / 100, size * 50)
    const up = new Vector3().fromArray(focus.up ?? [0, 1, 0])
    const upright = new Quaternion().setFromUnitVectors(this.camera.up, up)
    this.camera.up.copy(up)
    this.#sun.shadow.camera.up.copy(up)
    this.#towardsSun = TOWARDS_SUN.clone().applyQuaternion(upright)
    this.controls = new OrbitControls(this.camera, canvas)
    this.controls.target.set(focus.x, focus.y, focus.z ?? 0)
    this.controls.maxPolarAngle = 0.49 * Math.PI
    this.controls.maxDistance = 10 * size
    const distance = focus.height / 2 / Math.tan((FIELD_OF_VIEW / 360) * Math.PI)
    const towardsCamera = new Vector3()
      .fromArray(focus.towardsCamera ?? TOWARDS_CAMERA)
      .normalize()
      .applyQuaternion(upright)
    this.camera.position.copy(this.controls.target).addScaledVector(towardsCamera, distance)
    this.controls.update()

    this.#sun.castShadow = true
    this.#sun.shadow.mapSize.setScalar(2048)
    this.#sun.shadow.normalBias = size / 500
    Object.assign(this.#sun.shadow.camera, { left: -size, right: size, bottom: -size, top: size, far: 5 * size })
    Object.assign(this.scene, { background: new Color(BACKGROUND), fog: this.#fog })
    const sky = new HemisphereLight('#dfe9ff', '#39414f', 1.3)
    sky.position.copy(up)
    this.scene.add(sky, this.#sun, this.#sun.target)
  }

  render(): void {
    const { canvas, camera, controls, focus } = this
    fitCanvas(canvas)
    this.#renderer.setViewport(0, 0, canvas.width, canvas.height)
    camera.aspect = canvas.width / canvas.height
    // On a narrow screen, zoom out until the width of the focus fits too.
    camera.zoom = Math.min(1, (camera.aspect * focus.height) / focus.width)
    camera.updateProjectionMatrix()
    this.#sun.target.position.copy(controls.target)
    this.#sun.position.copy(controls.target).addScaledVector(this.#towardsSun, 2 * this.#size)
    this.#fog.near = controls.getDistance() + this.#size / 2
    this.#fog.far = this.#fog.near + 2 * this.#size
    this.#renderer.render(this.scene, camera)
  }

  close(): void {
    this.controls.dispose()
    this.#renderer.dispose()
    this.#renderer.forceContextLoss()
    this.canvas.remove()
  }
}
