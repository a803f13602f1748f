import { type BufferGeometry, Color, Group, InstancedMesh, type Material, Matrix4, Quaternion, Vector3 } from 'three'
import { type Body, Box, Plane, type Shape, Sphere, Vec3 } from '../../3d'
import { bodyCore } from '../../core/body/body'
import { coreOf } from '../../core/hidden'
import { COLORS, defaultColor } from '../options'
import { batchGeometry } from './batch-geometry'
import { colorFromCss } from './css-color'
import { compose } from './sync'

interface Batch {
  mesh: InstancedMesh
  /** The engine's geometry that it shows. Each edit of the shape makes another. */
  source: unknown
}

// Boxes and spheres of all sizes are scaled copies of these, so that each kind is drawn in one call.
const UNIT_BOX = /* @__PURE__ */ new Box(/* @__PURE__ */ new Vec3(1, 1, 1))
const UNIT_SPHERE = /* @__PURE__ */ new Sphere(1)
const [bodyMatrix, matrix, turn, scale] = [new Matrix4(), new Matrix4(), new Quaternion(), new Vector3()]

/** The instanced meshes of shapes as they are, or of their mirror images. */
class Batches {
  private readonly byShape = new Map<Shape, Batch>()

  constructor(
    private readonly parent: Group,
    private readonly isMirrored: boolean,
    private readonly isWireframe: boolean,
  ) {}

  begin(): void {
    for (const { mesh } of this.byShape.values()) mesh.count = 0
  }

  add(shape: Shape, placement: Matrix4, color: Color, material: Material): void {
    const mesh = this.meshWithRoom(shape, material)
    mesh.setMatrixAt(mesh.count, placement)
    mesh.setColorAt(mesh.count++, color)
  }

  end(material: Material): void {
    for (const [shape, { mesh }] of this.byShape) {
      if (mesh.count === 0) this.drop(shape)
      else mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true
      mesh.material = material
      // three.js works these out again when they are null.
      mesh.boundingSphere = mesh.boundingBox = null
    }
  }

  free(): void {
    for (const shape of this.byShape.keys()) this.drop(shape)
  }

  private meshWithRoom(shape: Shape, material: Material): InstancedMesh {
    if (this.byShape.get(shape)?.source !== coreOf(shape).geometry) this.drop(shape)
    const old = this.byShape.get(shape)?.mesh
    if (!old) return this.create(shape, batchGeometry(shape, this.isMirrored, this.isWireframe), material, 1)
    if (old.count < old.instanceMatrix.count) return old
    const mesh = this.create(shape, old.geometry, material, 4 * old.count)
    mesh.instanceMatrix.array.set(old.instanceMatrix.array)
    mesh.instanceColor!.array.set(old.instanceColor!.array)
    mesh.count = old.count
    old.removeFromParent().dispose()
    return mesh
  }

  private create(shape: Shape, geometry: BufferGeometry, material: Material, room: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, room)
    const isSolid = !this.isWireframe
    mesh.setColorAt(0, new Color())
    Object.assign(mesh, { count: 0, frustumCulled: false, receiveShadow: isSolid })
    mesh.castShadow = isSolid && !(shape instanceof Plane)
    // It lies on the user's own meshes, which their rays are meant for.
    if (!isSolid) mesh.raycast = () => {}
    this.byShape.set(shape, { mesh, source: coreOf(shape).geometry })
    this.parent.add(mesh)
    return mesh
  }

  private drop(shape: Shape): void {
    const mesh = this.byShape.get(shape)?.mesh
    mesh?.geometry.dispose()
    mesh?.removeFromParent().dispose()
    this.byShape.delete(shape)
  }
}

/** The shapes of a world's bodies, as one instanced mesh for each different shape, whatever its scale. */
export class ShapeBatches extends Group {
  readonly #plain: Batches
  readonly #mirrored: Batches
  #colors = new Map<string, Color | null>()

  constructor(isWireframe = false) {
    super()
    this.#plain = new Batches(this, false, isWireframe)
    this.#mirrored = new Batches(this, true, isWireframe)
  }

  update(bodies: readonly Body[], material: Material, colorOf?: (body: Body) => string | undefined): void {
    this.#plain.begin()
    this.#mirrored.begin()
    const [known, colors] = [this.#colors, (this.#colors = new Map<string, Color | null>())]
    for (const body of bodies) {
      compose(body.interpolatedPosition, body.interpolatedQuaternion, bodyMatrix)
      const chosen = colorOf?.(body)
      // Reading `body.shapes` would make the next step look for edits to that array, even in a sleeper.
      for (const { shape, offset, rotation, scaling } of bodyCore(body).subShapes) {
        const style = chosen ?? (shape.isTrigger ? COLORS.sensor : defaultColor(body))
        if (!colors.has(style)) colors.set(style, known.has(style) ? known.get(style)! : colorFromCss(style))
        const color = colors.get(style)
        if (!color) continue
        let drawn = shape as Shape
        if (scaling && !(shape instanceof Plane)) scale.fromArray(scaling.factors)
        else scale.setScalar(1)
        if (shape instanceof Sphere) {
          drawn = UNIT_SPHERE
          scale.multiplyScalar(shape.radius)
        } else if (shape instanceof Box && !(shape.convexRadius > 0)) {
          drawn = UNIT_BOX
          scale.multiply(shape.halfExtents)
        }
        const isMirrored = scale.x * scale.y * scale.z < 0
        if (isMirrored) scale.x = -scale.x
        matrix
          .makeRotationFromQuaternion(turn.fromArray(rotation))
          .setPosition(offset[0], offset[1], offset[2])
          .premultiply(bodyMatrix)
          .scale(scale)
        const batches = isMirrored ? this.#mirrored : this.#plain
        batches.add(drawn, matrix, color, material)
      }
    }
    this.#plain.end(material)
    this.#mirrored.end(material)
  }

  free(): void {
    this.#plain.free()
    this.#mirrored.free()
  }
}
