import { Body } from '../bodies/body'
import type { Constraint } from '../constraints/constraint'
import type { Gravity } from '../engine/gravity'
import { Bounds } from '../geometry/bounds'
import { Vector } from '../geometry/vector'
import { Common, mergeField } from '../support/common'
import { Events } from '../support/events'
import { indexOfSame, isSame, withIdentity } from '../support/identity'
import { refuse, reject } from '../support/input'
import type { Loose } from '../support/loose'
import { contentsOf, type Kind } from './contents'

export interface Composite {
  id: number
  readonly type: string
  label: string
  parent: Composite | null
  /** True from a change of contents until the next update. */
  isModified: boolean
  bodies: Body[]
  constraints: Constraint[]
  composites: Composite[]
  plugin: Loose
  /** @internal */
  cache: { allBodies: Body[] | null; allConstraints: Constraint[] | null; allComposites: Composite[] | null }
}

export type ICompositeDefinition = Partial<Composite>

/** The composite at the root of an engine. */
export interface World extends Composite {
  /** The same object as `engine.gravity`. */
  gravity: Gravity
  /** Not set or used by the engine. Old programs keep their own here. */
  bounds: Bounds
}

export type IWorldDefinition = Partial<World>

/** The last is a `MouseConstraint`, which stands for its constraint. */
type Member = Body | Composite | Constraint | { type: string; constraint: Constraint }

function insert<T extends Composite>(composite: T, kind: Kind, item: Member): T {
  ;(composite[kind] as Member[]).push(item)
  Composite.setModified(composite, true, true)
  return composite
}

function removeAt(composite: Composite, kind: Kind, index: number): Composite {
  composite[kind].splice(index, 1)
  Composite.setModified(composite, true, true)
  return composite
}

function extract(composite: Composite, kind: Kind, item: Body | Composite | Constraint, deep?: boolean): Composite {
  const index = indexOfSame(composite[kind], item)
  if (index >= 0) {
    removeAt(composite, kind, index)
    if (kind === 'bodies') (item as Body).sleepCounter = 0
    if (kind === 'composites') for (const body of Composite.allBodies(item as Composite)) body.sleepCounter = 0
  }
  if (deep) for (const child of composite.composites) extract(child, kind, item, true)
  return composite
}

/** A copy, since the list may be the very array that is being changed. */
const listOf = (object: Loose): Loose[] => (Array.isArray(object) ? [...object] : [object])

const contains = (composite: Composite, other: Composite): boolean =>
  isSame(composite, other) || composite.composites.some((child) => contains(child, other))

const bodiesOf = (composite: Composite, recursive?: boolean): Body[] =>
  recursive ? Composite.allBodies(composite) : composite.bodies

/** Trees of bodies, constraints and other composites. */
export const Composite = {
  create(options?: ICompositeDefinition): Composite {
    const composite = withIdentity({
      id: Common.nextId(),
      type: 'composite',
      label: 'Composite',
      parent: options?.parent ?? null,
      isModified: false,
      bodies: [],
      constraints: [],
      composites: [],
      plugin: {},
      cache: { allBodies: null, allConstraints: null, allComposites: null },
    })
    for (const key of Object.keys(options ?? {}))
      if (key !== 'parent') mergeField(composite, key, (options as Loose)[key], true)
    return composite
  },

  setModified(composite: Composite, isModified: boolean, updateParents?: boolean, updateChildren?: boolean): void {
    const { cache, parent } = composite
    composite.isModified = isModified
    if (isModified && cache) cache.allBodies = cache.allConstraints = cache.allComposites = null
    if (updateParents && parent) Composite.setModified(parent, isModified, true)
    if (updateChildren) for (const child of composite.composites) Composite.setModified(child, isModified, false, true)
  },

  /** Adds one member or a list, between the events `beforeAdd` and `afterAdd`. */
  add<T extends Composite>(composite: T, object: Member | readonly Member[]): T {
    Events.trigger(composite, 'beforeAdd', { object })
    for (const item of listOf(object)) {
      if (item.type === 'composite') Composite.addComposite(composite, item)
      else if (item.type === 'constraint') Composite.addConstraint(composite, item)
      else if (item.type === 'mouseConstraint') Composite.addConstraint(composite, item.constraint)
      else if (item.type !== 'body') refuse(composite, 'a member', 'a body, constraint or composite', item.type)
      else if (isSame(item.parent, item)) Composite.addBody(composite, item)
      else reject(composite, 'a body', `must be whole, got a part of body ${item.parent.id}`)
    }
    Events.trigger(composite, 'afterAdd', { object })
    return composite
  },

  /** Removes one member or a list, between `beforeRemove` and `afterRemove`. With `deep`, from descendants too. */
  remove<T extends Composite>(composite: T, object: Member | readonly Member[], deep?: boolean): T {
    Events.trigger(composite, 'beforeRemove', { object })
    for (const item of listOf(object)) {
      if (item.type === 'body') Composite.removeBody(composite, item, deep)
      else if (item.type === 'composite') Composite.removeComposite(composite, item, deep)
      else Composite.removeConstraint(composite, item.type === 'mouseConstraint' ? item.constraint : item, deep)
    }
    Events.trigger(composite, 'afterRemove', { object })
    return composite
  },

  addBody: <T extends Composite>(composite: T, body: Body): T => insert(composite, 'bodies', body),
  addConstraint: <T extends Composite>(composite: T, item: Constraint): T => insert(composite, 'constraints', item),

  addComposite<T extends Composite>(composite: T, child: Composite): T {
    if (contains(child, composite)) {
      reject(composite, 'a child', `must be outside its own ancestry, got composite ${child.id}`)
      return composite
    }
    child.parent = composite
    return insert(composite, 'composites', child)
  },

  removeBody: (from: Composite, body: Body, deep?: boolean): Composite => extract(from, 'bodies', body, deep),
  removeConstraint: (from: Composite, item: Constraint, deep?: boolean): Composite =>
    extract(from, 'constraints', item, deep),
  removeComposite: (from: Composite, child: Composite, deep?: boolean): Composite =>
    extract(from, 'composites', child, deep),
  removeBodyAt: (from: Composite, index: number): Composite => removeAt(from, 'bodies', index),
  removeConstraintAt: (from: Composite, index: number): Composite => removeAt(from, 'constraints', index),
  removeCompositeAt: (from: Composite, index: number): Composite => removeAt(from, 'composites', index),

  clear<T extends Composite>(composite: T, keepStatic?: boolean, deep?: boolean): T {
    if (deep) for (const child of composite.composites) Composite.clear(child, keepStatic, true)
    if (keepStatic) composite.bodies = composite.bodies.filter((body) => body.isStatic)
    else composite.bodies.length = 0
    composite.constraints.length = composite.composites.length = 0
    Composite.setModified(composite, true, true)
    return composite
  },

  allBodies: (composite: Composite): Body[] => contentsOf(composite, 'bodies'),
  allConstraints: (composite: Composite): Constraint[] => contentsOf(composite, 'constraints'),
  allComposites: (composite: Composite): Composite[] => contentsOf(composite, 'composites'),

  /** Finds a `'body'`, `'constraint'` or `'composite'` at any depth. Gives null if there is none. */
  get(composite: Composite, id: number, type: string): Body | Composite | Constraint {
    let candidates: (Body | Composite | Constraint)[] = []
    if (type === 'body') candidates = Composite.allBodies(composite)
    if (type === 'constraint') candidates = Composite.allConstraints(composite)
    if (type === 'composite') candidates = [...Composite.allComposites(composite), composite]
    return candidates.find((item) => String(item.id) === String(id)) ?? null!
  },

  move(from: Composite, objects: Member | readonly Member[], to: Composite): Composite {
    const moved = Array.isArray(objects) ? [...objects] : objects
    Composite.remove(from, moved)
    Composite.add(to, moved)
    return from
  },

  /** Gives everything in it a new id. */
  rebase(composite: Composite): Composite {
    for (const list of [Composite.allBodies, Composite.allConstraints, Composite.allComposites]) {
      for (const item of list(composite)) item.id = Common.nextId()
    }
    return composite
  },

  /** This, `rotate` and `scale` reach the bodies of descendants only if `recursive` is true. */
  translate(composite: Composite, translation: Vector, recursive?: boolean): Composite {
    const by = Vector.clone(translation)
    for (const body of bodiesOf(composite, recursive)) Body.translate(body, by)
    return composite
  },

  rotate(composite: Composite, rotation: number, point: Vector, recursive?: boolean): Composite {
    const pivot = Vector.clone(point)
    for (const body of bodiesOf(composite, recursive)) Body.rotate(body, rotation, pivot)
    return composite
  },

  scale(composite: Composite, scaleX: number, scaleY: number, point: Vector, recursive?: boolean): Composite {
    const pivot = Vector.clone(point)
    for (const body of bodiesOf(composite, recursive)) Body.scale(body, scaleX, scaleY, pivot)
    return composite
  },

  bounds(composite: Composite): Bounds {
    return Bounds.create(Composite.allBodies(composite).flatMap(({ bounds }) => [bounds.min, bounds.max]))
  },
}

/** The older name for a part of `Composite`. */
export const World = {
  create: Composite.create as (options?: IWorldDefinition) => World,
  add: Composite.add,
  remove: Composite.remove,
  clear: Composite.clear,
  addComposite: Composite.addComposite,
  addBody: Composite.addBody,
  addConstraint: Composite.addConstraint,
}
