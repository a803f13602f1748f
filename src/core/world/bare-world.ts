import type { EventRecord } from '../../bridge/world-record'
import { BroadphaseCore } from '../collision/broadphase-core'
import { CONVENTIONS, NATIVE_WORLD } from '../conventions'
import { DEFAULT_SOLVER_SETTINGS } from '../solver/settings'
import type { Dimension } from '../dimension'
import { coreOf } from '../hidden'
import { ContactMaterial } from '../materials/contact-material'
import { Material } from '../materials/material'
import { LABEL } from '../validate'
import type { Factory, Profile, PublicWorld } from './context'
import { addBody, removeBody } from './membership'
import { StepCore } from './step-core'

/** What a world needs if no listener ever asks for a contact's equations. */
export type BareFactory = Pick<Factory, 'body' | 'raycastResult'>

/** Hears at once of two pieces of shapes that begin or cease to touch, if one is marked as reported. */
type NoteTouch = (shapeA: object, shapeB: object) => void

/** The kernel's own broadphase, with none of the methods that a user might override. */
const TREES = { world: null, setWorld() {}, collisionPairs() {}, needBroadphaseCollision: null, intersectionTest: null }

class BareCore extends StepCore {
  readonly solverSettings = { ...DEFAULT_SOLVER_SETTINGS }
  noteTouch: NoteTouch | undefined

  readContact({ first, second }: EventRecord): void {
    this.noteTouch?.(this.tables.colliders.at(first).shape, this.tables.colliders.at(second).shape)
  }
}

/** A world that users never see. It has none of the public API, and so brings none of that into a download. */
export class BareWorld implements Omit<PublicWorld, typeof LABEL> {
  time = 0
  dt = -1
  stepnumber = 0
  accumulator = 0
  readonly subsystems = []
  doProfiling = false
  readonly profile: Profile = { broadphase: 0, narrowphase: 0, makeContactConstraints: 0, solve: 0, integrate: 0 }
  readonly [LABEL]: string
  readonly [CONVENTIONS] = NATIVE_WORLD
  readonly core: StepCore

  /** Errors name it by its `label`. */
  constructor(label: string, dimension: Dimension, factory: BareFactory, noteTouch?: NoteTouch) {
    this[LABEL] = label
    const material = new Material()
    const rule = coreOf(new ContactMaterial(material, material, { restitution: 0 })).use()
    const core = new BareCore(this, dimension, factory as Factory, new BroadphaseCore(TREES, TREES), rule)
    core.noteTouch = noteTouch
    this.core = core
  }

  addBody(body: object): void {
    addBody(this.core, body)
  }

  removeBody(body: object): void {
    removeBody(this.core, body)
  }

  addConstraint(constraint: object): void {
    this.core.tables.joints.add(constraint)
  }

  removeConstraint(constraint: object): void {
    this.core.tables.joints.remove(constraint)
  }

  dispatchEvent(event: object): void {
    this.core.emit(event, this.core.events.errors)
  }
}
