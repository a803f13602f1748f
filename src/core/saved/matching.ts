// The second part of a load: finding each loaded object's home. Revivers run here, and the world is still untouched.
import { type BodyBase, bodyCore, findBody } from '../body/body'
import { NATIVE_BODY } from '../conventions'
import { coreOf, findCore } from '../hidden'
import { ConstraintCore } from '../joints/constraint-core'
import { GearCore } from '../joints/gear-core'
import { JointCore } from '../joints/joint-core'
import type { ContactMaterial } from '../materials/contact-material'
import { type Material, MATERIAL_FIELDS } from '../materials/material'
import { SHAPE_FIELDS, ShapeBase } from '../shape'
import type { Attachment } from '../world/attachments'
import type { WorldCore } from '../world/world-core'
import { type Links, type Loose, newLinks } from './fields'
import type { Homes } from './homes'
import type { Scene } from './scene'
import { haveSameValues } from './shared-shapes'

/** What a world has that a loaded object may match. */
interface Present {
  readonly bodies: readonly BodyBase[]
  /** Those of them that are outside it, and were taken out. */
  readonly removed: ReadonlySet<object>
  readonly constraints: readonly object[]
  readonly attachments: readonly object[]
  readonly defaultRule: readonly ContactMaterial[]
  readonly rules: readonly ContactMaterial[]
  /** Those that the world names itself. */
  readonly materials: readonly Material[]
}

export const NOTHING: Present = {
  bodies: [],
  removed: new Set(),
  constraints: [],
  attachments: [],
  defaultRule: [],
  rules: [],
  materials: [],
}

/** A drag's first body is its own, and is not in a file. */
export const ownsBodyA = (core: ConstraintCore): boolean => core instanceof JointCore && !!core.definition.ownsBodyA

export const jointCoreOf = (constraint: object): ConstraintCore => findCore(constraint, ConstraintCore)!
export const attachmentOf = (owner: Loose): Attachment => coreOf(owner)

/** In the order in which they would be saved. */
export function presentIn(core: WorldCore): Present {
  const { bodies, joints, materials } = core.tables
  bodies.list.inspect()
  const attachments = core.attachments.turns.map(({ attachment }) => attachment)
  const listed = joints.listedCores
  const all = [...listed, ...listed.flatMap((joint) => (joint instanceof GearCore ? joint.joints : []))]
  const outsiders = [
    ...attachments.flatMap((attachment) => attachment.bodies),
    ...all.flatMap((joint) => (ownsBodyA(joint) ? [joint.bodyB] : [joint.bodyA, joint.bodyB])),
  ]
  const cores = [...bodies.list.listedCores, ...outsiders.flatMap((body) => findBody(body) ?? [])]
  const { defaultRule, sources: rules } = materials
  return {
    bodies: cores.filter(({ host }) => host === null || host === bodies).map(({ body }) => body),
    removed: new Set(cores.filter((body) => !body.host && joints.wasRemoved(body)).map(({ body }) => body)),
    constraints: all.filter(({ host }) => host === null || host === joints).map(({ constraint }) => constraint),
    attachments: attachments.map(({ owner }) => owner),
    defaultRule: [defaultRule],
    rules,
    materials: [(core.world as Loose).defaultMaterial, ...[defaultRule, ...rules].flatMap((rule) => rule.materials)],
  }
}

const shapesOf = (body: BodyBase): ShapeBase[] => bodyCore(body).subShapes.map(({ shape }) => shape)
const materialsOf = (body: BodyBase): (Material | null)[] => [body, ...shapesOf(body)].map(({ material }) => material)
const shown = (value: unknown): string => (Object.is(value, -0) ? '-0' : String(value))
const inList = (key: string) => (index: number) => `${key}[${index}]`

/** Returns the loaded ones that were revived. */
function findBodies(scene: Scene, present: Present, homes: Homes): BodyBase[] {
  const { bodies, data, format } = scene
  const entries = new Map(bodies.map((body, index) => [body, data.bodies[index]]))
  function placeOf(body: BodyBase): string {
    const entry = entries.get(body)
    if (entry ? entry.inWorld !== false : bodyCore(body).host) return 'inside'
    return (entry ? entry.removed : present.removed.has(body)) ? `removed ${body.type}` : 'outside'
  }
  homes.match(
    bodies,
    present.bodies,
    format.body,
    (body) => `${bodyCore(body).conventions === NATIVE_BODY} ${homes.keyOf(body) || placeOf(body)}`,
  )
  return homes.revive(bodies, format.body, inList('bodies'))
}

/** Other worlds may have the same materials, so one is edited only if the world has it, under a name. */
function findMaterials(scene: Scene, present: Present, homes: Homes, revived: readonly BodyBase[]): void {
  const { materials, format, shared } = scene
  for (const [loaded, own] of shared.materials) homes.give(loaded, own)
  const classOf = (material: Material, isLoaded: boolean): unknown => homes.classOf(material, format.material, isLoaded)
  for (const body of revived) {
    const given = materialsOf(homes.of(body))
    materialsOf(body).forEach((loaded, index) => {
      const own = given[index]
      if (!loaded || !own || loaded.name !== own.name || classOf(loaded, true) !== classOf(own, false)) return
      if (haveSameValues(loaded, own)) homes.give(loaded, own)
    })
  }
  const used = new Set([...present.materials, ...present.bodies.map(({ material }) => material)])
  for (const body of present.bodies) for (const { shape } of bodyCore(body).subShapes) used.add(shape.material)
  const candidates = [...used].filter((material) => material != null)
  const valuesOf = (material: Material): string =>
    `${MATERIAL_FIELDS.map((key) => shown(material[key]))} ${material.name}`
  homes.match(materials, candidates, format.material, valuesOf)
  homes.match(materials, candidates, format.material, ({ name }) => name || undefined)
  homes.revive(materials, format.material, inList('materials'))
}

function findRules({ contactMaterials, defaultContactMaterial, format }: Scene, present: Present, homes: Homes): void {
  const defaults = defaultContactMaterial ? [defaultContactMaterial] : []
  for (const rule of [...defaults, ...contactMaterials])
    rule.materials = [homes.of(rule.materials[0]), homes.of(rule.materials[1])]
  homes.match(defaults, present.defaultRule, format.contactMaterial, () => '')
  homes.match(contactMaterials, present.rules, format.contactMaterial, ({ materials }) =>
    materials.map((material) => homes.numberOf(material)).join(),
  )
  homes.revive(defaults, format.contactMaterial, () => 'defaultContactMaterial')
  homes.revive(contactMaterials, format.contactMaterial, inList('contactMaterials'))
}

/**
 * Other bodies and worlds may have the same shapes, so one is kept only if it is just as the file has it. But a body of a
 * user's class may refer to a shape that it alone has. That one needs only the same geometry.
 */
function findShapes(scene: Scene, present: Present, homes: Homes, firstNewShape: number): void {
  const { shapes, bodies, format, shared } = scene
  for (const shape of shapes) if (shared.has(shape)) homes.give(shape, shape)
  const unshared = (list: ShapeBase[]): ShapeBase[] => list.filter((shape) => !shared.has(shape))
  const labelOf = (shape: ShapeBase): string => {
    const values = SHAPE_FIELDS.map((key) => (key === 'material' ? homes.numberOf(shape.material) : shown(shape[key])))
    return `${format.shape.digestOf(shape)} ${values} ${homes.keyOf(shape)}`
  }
  const kept = bodies.filter((body) => homes.of(body) !== body)
  const ofOwnClass = kept.filter((body) => format.body.lineageOf(homes.of(body))?.name !== undefined)
  for (const body of ofOwnClass) homes.match(shapesOf(body), unshared(shapesOf(homes.of(body))), format.shape, labelOf)

  const presentShapes = unshared([...new Set(present.bodies)].flatMap(shapesOf))
  const uses = new Map<ShapeBase, number>()
  if (ofOwnClass.length > 0) for (const shape of presentShapes) uses.set(shape, (uses.get(shape) ?? 0) + 1)
  for (const body of ofOwnClass) {
    const own = shapesOf(homes.of(body)).filter((shape) => shape.id >= firstNewShape || uses.get(shape) === 1)
    homes.match(shapesOf(body), own, format.shape, format.shape.digestOf)
  }
  // Of equal shapes, each body keeps its own.
  const inOrder = [...unshared(kept.flatMap((body) => shapesOf(homes.of(body)))), ...presentShapes]
  homes.match([...new Set(kept.flatMap(shapesOf))], inOrder, format.shape, labelOf)
  homes.match(shapes, inOrder, format.shape, labelOf)
  homes.revive(shapes, format.shape, inList('shapes'))
}

/** Each loaded joint goes over to its bodies' homes, where its reviver finds them. A gear comes after its joints. */
function findJoints({ constraints, format }: Scene, present: Present, homes: Homes): void {
  const labelOf = (constraint: object): string => {
    const core = jointCoreOf(constraint)
    const bodies = ownsBodyA(core) ? [core.bodyB] : [core.bodyA, core.bodyB]
    const parts = core instanceof GearCore ? core.joints.map((joint) => joint.constraint) : bodies
    return `${parts.map((part) => homes.numberOf(part))} ${homes.keyOf(constraint)}`
  }
  for (const findsGears of [false, true]) {
    const places = [...constraints.keys()].filter((i) => jointCoreOf(constraints[i]) instanceof GearCore === findsGears)
    const loaded = places.map((index) => constraints[index])
    for (const core of loaded.map(jointCoreOf)) {
      core.setBodies(homes.of(core.bodyA), homes.of(core.bodyB))
      if (core instanceof GearCore)
        core.joints = core.joints.map((joint) => jointCoreOf(homes.of(joint.constraint))) as Loose
    }
    homes.match(loaded, present.constraints, format.joint, labelOf)
    homes.revive(loaded, format.joint, (index) => `constraints[${places[index]}]`)
  }
}

/** Links by which the file's ids lead to the homes. */
export function linksToHomes({ links }: Scene, homes: Homes): Links {
  const moved = newLinks()
  for (const kind of ['shape', 'body', 'joint'] as const)
    for (const [id, object] of links[kind]) moved[kind].set(id, homes.of(object))
  return moved
}

function findAttachments(scene: Scene, present: Present, homes: Homes): object[] {
  const { data, format } = scene
  if (!data.attachments?.length) return []
  const links = linksToHomes(scene, homes)
  const pathOf = inList('attachments')
  const loaded: object[] = Array.from(data.attachments, (entry, index) =>
    format.attachment.read(entry, pathOf(index), links),
  )
  homes.match(loaded, present.attachments, format.attachment, (owner) => {
    const { kind, bodies } = attachmentOf(owner)
    const parts = bodies.slice(0, kind === 'spring' ? 2 : 1).map((body) => homes.numberOf(findBody(body)?.body ?? null))
    return `${parts} ${homes.keyOf(owner)}`
  })
  homes.revive(loaded, format.attachment, pathOf)
  return loaded
}

/** Returns the file's springs and vehicles, which can be read only now. */
export function findHomes(scene: Scene, present: Present, homes: Homes): object[] {
  const firstNewShape = ShapeBase.idCounter
  findMaterials(scene, present, homes, findBodies(scene, present, homes))
  findRules(scene, present, homes)
  findShapes(scene, present, homes, firstNewShape)
  findJoints(scene, present, homes)
  return findAttachments(scene, present, homes)
}
