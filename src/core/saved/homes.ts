// Each loaded object has a home: the object that will have its settings. That is one which the world has already, or one
// of a user's class that a reviver makes, or else the loaded object itself.
import { describe } from '../validate'
import { coreOf, CORE } from '../hidden'
import { fail, pathTo } from './errors'
import type { Loose } from './fields'
import { type ClassField, ownFieldsOf, ownRecords } from './kinds'
import type { CheckedOptions } from './options'

type Classes = Pick<ClassField, 'lineageOf'>

/** Two objects can match only if they have the same one. Undefined for one that matches none. */
type Label<T> = (object: T) => string | undefined

export class Homes {
  private readonly homes = new Map<object, object>()
  private readonly taken = new Set<object>()
  private readonly numbers = new Map<object, number>()

  constructor(private readonly options: CheckedOptions) {}

  of<T>(loaded: T): T {
    return (this.homes.get(loaded as object) as T) ?? loaded
  }

  /** Does nothing unless both are free. */
  give(loaded: object, home: object): void {
    if (!this.areFree(loaded, home)) return
    this.homes.set(loaded, home)
    this.taken.add(home)
  }

  areFree(loaded: object, home: object): boolean {
    return !this.homes.has(loaded) && !this.taken.has(home)
  }

  /** For labels: a number that a loaded object shares with its home. */
  numberOf(object: object | null): number {
    if (!object) return -1
    const home = this.of(object)
    if (!this.numbers.has(home)) this.numbers.set(home, this.numbers.size)
    return this.numbers.get(home)!
  }

  /** For labels. Undefined for what cannot be saved, and for what stood in for a class that can now be revived. */
  classOf(object: object, classes: Classes, isLoaded = false): string | undefined {
    const lineage = classes.lineageOf(object)
    const standsFor = lineage?.name === undefined ? ownRecords.get(object)?.name : undefined
    if (!lineage || (standsFor !== undefined && !isLoaded && this.options.revive)) return undefined
    return `${lineage.type} ${lineage.name ?? standsFor ?? ''}`
  }

  /** For labels. It is empty if there is none. */
  keyOf(object: Loose): string {
    const fields = ownFieldsOf(object)
    const key = object.userData === undefined && fields === undefined ? null : this.options.key(object.userData, fields)
    return key == null ? '' : `${typeof key} ${key}`
  }

  /** Among those of one class and one label, the first that is loaded gets the first that is present, and so on. */
  match<T extends object>(loaded: readonly T[], present: Iterable<T>, classes: Classes, labelOf: Label<T>): void {
    const wholeLabelOf = (object: T, isLoaded: boolean): string | undefined => {
      const name = this.classOf(object, classes, isLoaded)
      const label = name === undefined ? undefined : labelOf(object)
      return label === undefined ? undefined : `${name}\n${label}`
    }
    const homeless = loaded.filter((object) => !this.homes.has(object))
    if (homeless.length === 0) return
    const waiting = new Map<string | undefined, T[]>()
    for (const object of [...new Set(present)].reverse()) {
      const label = this.taken.has(object) ? undefined : wholeLabelOf(object, false)
      if (label !== undefined) (waiting.get(label) ?? waiting.set(label, []).get(label)!).push(object)
    }
    if (waiting.size === 0) return
    for (const object of homeless) {
      const home = waiting.get(wholeLabelOf(object, true))?.pop()
      if (home) this.give(object, home)
    }
  }

  /** Calls the reviver of each that is of a user's class and has no home. Returns those. */
  revive<T extends object>(loaded: readonly T[], classes: Classes, pathOf: (index: number) => string): T[] {
    const { revive } = this.options
    if (!revive) return []
    return loaded.filter((object, index) => {
      const { name, fields } = ownRecords.get(object) ?? {}
      if (name === undefined || this.homes.has(object)) return false
      const path = pathTo(pathOf(index), 'class')
      if (!Object.hasOwn(revive, name))
        fail(path, ` is ${describe(name)}, but options.revive has no function of that name.`, RangeError)
      const made = revive[name](fields, object)
      const home = typeof made === 'object' && made !== null && CORE in made ? ownerOf(made) : undefined
      const { type } = classes.lineageOf(object)!
      if (!home || classes.lineageOf(home)?.type !== type)
        fail(path, `: options.revive.${name} must return a ${type} or a subclass of one, got ${describe(made)}.`)
      if (this.taken.has(home))
        fail(path, `: options.revive.${name} returned an object that stands for another already.`)
      this.give(object, home)
      return true
    })
  }

  /** Hands each home what belongs to the user. It comes last, so that `loadFields` sees a whole world. */
  handOver(loaded: Iterable<Loose>): void {
    const calls: (() => void)[] = []
    for (const object of loaded) {
      const home = this.of(object)
      if (home === object) continue
      if (object.userData !== undefined) home.userData = object.userData
      const record = ownRecords.get(object)
      if (!record) continue
      ownRecords.set(home, record)
      if (record.fields !== undefined && typeof home.loadFields === 'function')
        calls.push(() => home.loadFields(record.fields))
    }
    for (const call of calls) call()
  }
}

/** The object itself, which this may be a Proxy of. Each kind of core has its own name for it. */
function ownerOf(object: Loose): object | undefined {
  const core = coreOf<Loose>(object)
  return core.target ?? core.shape ?? core.material ?? core.owner
}
