// Giving a loaded object's settings to its home. The values have been checked, so nothing here can fail.
import { copyState } from '../../bridge/body-record'
import { type BodyBase, bodyCore } from '../body/body'
import type { BodyCore } from '../body/body-core'
import { characterState } from '../character/character-state'
import { coreOf } from '../hidden'
import { GearCore } from '../joints/gear-core'
import type { JointCore } from '../joints/joint-core'
import { CONTACT_MATERIAL_FIELDS, type ContactMaterial } from '../materials/contact-material'
import { type Material, MATERIAL_FIELDS } from '../materials/material'
import { SHAPE_FIELDS, type ShapeBase } from '../shape'
import { sharedEdits } from '../shared-edits'
import type { Loose } from './fields'
import type { Homes } from './homes'
import { jointCoreOf, ownsBodyA } from './matching'
import type { ShapeField } from './shapes'

/** Of a material or a contact material. */
function copyValues(from: Loose, to: Loose, keys: readonly string[]): void {
  const [source, target] = [coreOf<Loose>(from), coreOf<Loose>(to)]
  target.use()
  if (keys.every((key) => Object.is(source.values[key], target.values[key]))) return
  Object.assign(target.values, source.values)
  target.edited()
}

export function moveMaterial(loaded: Material, homes: Homes): void {
  const home = homes.of(loaded)
  if (home === loaded) return
  copyValues(loaded, home, MATERIAL_FIELDS)
  home.name = loaded.name
}

export function moveRule(loaded: ContactMaterial, homes: Homes): void {
  const home = homes.of(loaded)
  if (home === loaded) return
  copyValues(loaded, home, CONTACT_MATERIAL_FIELDS)
  home.materials = loaded.materials
}

/** For a shape that its reviver has made with other dimensions. */
function copyGeometry(from: ShapeBase, to: ShapeBase): void {
  const notGeometry: readonly string[] = ['id', 'userData', ...SHAPE_FIELDS]
  const fields = Object.fromEntries(Object.entries(from).filter(([key]) => !notGeometry.includes(key)))
  // New dimensions replace a cylinder's vertices, so the fields are written again afterwards.
  Object.assign(to, fields).update()
  Object.assign(to, fields)
  coreOf(to).setGeometry(coreOf(from).geometry!)
}

export function moveShape(loaded: ShapeBase, homes: Homes, field: ShapeField): void {
  const home = homes.of(loaded)
  const [from, to] = [coreOf(loaded), coreOf(home)]
  if (home !== loaded && field.digestOf(home) !== field.digestOf(loaded)) copyGeometry(loaded, home)
  for (const key of SHAPE_FIELDS) to.change(key, homes.of(from.settings[key]))
}

function copyCharacter(loaded: BodyBase, home: BodyBase): void {
  const [from, to] = [characterState(loaded), characterState(home)]
  to.givenUp = from.givenUp
  from.settings.forEach((value, slot) => (to.settings[slot] = value))
  to.hasJumped = from.hasJumped
}

function copyBody(from: BodyCore, to: BodyCore): void {
  to.applyArrayEdits()
  for (const { shape } of to.settings.subShapes) if (shape.body === to.body) shape.body = null
  to.settings = from.settings
  to.followCentre()
  if (from.character) copyCharacter(from.body, to.body)
  copyState(from.heap, from.base, to.heap, to.base)
  to.destination = from.destination
  to.teleportedAt = -1
  sharedEdits.poses++
}

/** Its home must be in no world. */
export function moveBody(loaded: BodyBase, homes: Homes): void {
  const [from, to] = [bodyCore(loaded), bodyCore(homes.of(loaded))]
  const { subShapes } = from
  if (from !== to) copyBody(from, to)
  to.settings.material = homes.of(to.settings.material)
  to.massCache = null
  to.setSubShapes(subShapes.map((subShape) => ({ ...subShape, shape: homes.of(subShape.shape) })))
}

/** After every `moveBody`. Each shape names the last body that has it. */
export function claimShapes(home: BodyBase): void {
  for (const { shape } of bodyCore(home).subShapes) {
    shape.body = home
    coreOf(shape).isOnBody = true
  }
}

/** Its home must be in no world. */
export function moveJoint(loaded: object, homes: Homes): void {
  const [from, to] = [loaded, homes.of(loaded)].map(jointCoreOf) as JointCore[]
  if (from === to) return
  to.adoptClassFields()
  if (from instanceof GearCore) (to as GearCore).joints = from.joints
  const bodyA = ownsBodyA(to) ? to.bodyA : from.bodyA
  if (bodyA !== from.bodyA) copyBody(bodyCore(from.bodyA), bodyCore(bodyA))
  to.restore({ settings: from.settings, bodyA, bodyB: from.bodyB })
  if ('motorTargetVelocity' in loaded) (to.constraint as Loose).motorTargetVelocity = loaded.motorTargetVelocity
  else delete (to.constraint as Loose).motorTargetVelocity
  from.adapter?.own.forEach((equation, index) =>
    Object.assign(coreOf(to.useAdapter().own[index]).settings, coreOf(equation).settings),
  )
}
