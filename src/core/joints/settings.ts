// How a public class reads and writes its typed settings. Each write is checked, and wakes the bodies if it is new.
import type { Vector } from '../dimension'
import type { CORE } from '../hidden'
import { MAX_POSITION } from '../limits'
import { acceptsNumber, type Components, type Owner } from '../validate'
import { CheckedSource } from '../vector-view'
import { type ConstraintCore, constraintCore } from './constraint-core'

/** The core of a joint that has these settings among others. */
export type CoreWith<Settings> = ConstraintCore & SettingsHolder<Settings>

/** What keeps some settings of a joint: its core, or that of one of its axes. */
export interface SettingsHolder<Settings> {
  readonly constraint: Exclude<Owner, string>
  /** What errors put before the name of a field, such as `linear.x.`. */
  readonly fieldPrefix: string
  readonly settings: Settings
  liveObjects: Map<string, unknown> | null
  markEdited(): void
}

/** A public joint that has these settings among others. */
interface JointWith<Settings> {
  readonly [CORE]: CoreWith<Settings>
}

/** Only to be read. */
export function settingsOf<Settings>(joint: {
  readonly [CORE]: ConstraintCore & { settings: Settings }
}): Readonly<Settings> {
  return constraintCore(joint).settings
}

export function setNumber<Key extends string>(
  joint: { readonly [CORE]: ConstraintCore & { settings: Record<NoInfer<Key>, number> } },
  key: Key,
  value: number,
  low: number,
  high: number,
): void {
  const core = constraintCore(joint)
  const settings: Record<Key, number> = core.settings
  if (value === settings[key] || !acceptsNumber(core.constraint, key, value, low, high)) return
  settings[key] = value
  core.markEdited()
}

/** The one object, such as a vector or the limits, through which users edit a setting in place. */
export function liveObjectOf<Live>(core: SettingsHolder<object>, key: string, make: () => Live): Live {
  const objects = (core.liveObjects ??= new Map())
  if (!objects.has(key)) objects.set(key, make())
  return objects.get(key)
}

const COMPONENTS = ['x', 'y', 'z'] as const

class SettingSource<Key extends string> extends CheckedSource {
  readonly owner: Owner
  readonly limit = MAX_POSITION
  readonly size: number

  constructor(
    private readonly core: CoreWith<Record<Key, Vector>>,
    readonly name: Key,
    readonly isDirection: boolean,
  ) {
    super()
    this.owner = core.constraint
    this.size = core.dimension.axes
  }

  read(index: number): number {
    const settings: Record<Key, Vector> = this.core.settings
    return settings[this.name][COMPONENTS[index]]!
  }

  protected store(x: number, y: number, z: number): void {
    const settings: Record<Key, Vector> = this.core.settings
    settings[this.name] = this.core.dimension.vector(x, y, z)
    this.core.markEdited()
  }
}

/** Reads and writes the settings that are vectors of one kind. */
interface VectorAccess {
  /** The live vector. */
  get<Key extends string, Settings extends Record<Key, Vector>>(joint: JointWith<Settings>, key: Key): Settings[Key]
  set<Key extends string>(joint: JointWith<Record<NoInfer<Key>, Vector>>, key: Key, value: Components): void
}

function vectorAccess(isDirection: boolean): VectorAccess {
  return {
    get<Key extends string, Settings extends Record<Key, Vector>>(joint: JointWith<Settings>, key: Key) {
      const core = constraintCore(joint)
      const make = (): Vector => core.dimension.vectorViews.on(new SettingSource(core, key, isDirection))
      return liveObjectOf(core, key, make) as Settings[Key]
    },
    set: (joint, key, value) => new SettingSource(constraintCore(joint), key, isDirection).copy(value),
  }
}

export const vectors = /* @__PURE__ */ vectorAccess(false)
/** A direction need not have length 1, but must not be set to zero. */
export const directions = /* @__PURE__ */ vectorAccess(true)
