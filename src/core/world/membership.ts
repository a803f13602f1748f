// Adding bodies and constraints to a world and removing them, with the checks and events that users see.
import { findBody } from '../body/body'
import type { BodyCore } from '../body/body-core'
import { MAX_BODIES } from '../limits'
import { LABEL, refuse, reject } from '../validate'
import type { PublicWorld, WorldContext } from './context'

function bodyOfDimension({ dimension }: WorldContext, value: unknown): BodyCore | null {
  const core = findBody(value)
  return core?.dimension === dimension ? core : null
}

function checkBody(context: WorldContext, value: unknown): BodyCore | null {
  const core = bodyOfDimension(context, value)
  if (!core) refuse(context.world, 'body', `a ${context.dimension.axes}D Body`, value)
  return core
}

function announce({ world, emitter }: WorldContext, type: string, { body }: BodyCore): void {
  if (emitter.hears(type)) world.dispatchEvent({ type, body })
}

export function addBody(context: WorldContext, body: unknown): void {
  const { world, tables } = context
  const core = checkBody(context, body)
  if (!core) return
  if (core.host === tables.bodies) return tables.bodies.list.relist(core)
  if (tables.bodies.list.cores.size >= MAX_BODIES) {
    const message = `World: cannot add ${core.body[LABEL]}, because ${MAX_BODIES} bodies is the limit.`
    return void reject(world, new RangeError(message))
  }
  ;(core.host?.world as PublicWorld | undefined)?.removeBody(core.body)
  // A listener for that removal may have put it somewhere.
  if (core.host !== null) return
  tables.addBody(core)
  announce(context, 'addBody', core)
}

export function removeBody(context: WorldContext, body: unknown): void {
  const core = checkBody(context, body)
  if (!core) return
  if (core.host !== context.tables.bodies) return context.tables.bodies.list.unlist(core)
  context.tables.removeBody(core)
  announce(context, 'removeBody', core)
}

/** Adds and removes bodies until the world holds just these, in this order. */
function keepOnly({ world, tables: { bodies } }: WorldContext, cores: readonly BodyCore[]): void {
  const wanted = new Set(cores)
  bodies.arrange([])
  for (const core of [...bodies.list.cores].reverse()) if (!wanted.has(core)) world.removeBody(core.body)
  for (const core of wanted) if (core.host !== bodies) world.addBody(core.body)
  bodies.arrange(cores)
}

/** For `world.bodies = …`. One bad entry changes nothing. */
export function setBodies(context: WorldContext, value: unknown): void {
  if (!Array.isArray(value)) return void refuse(context.world, 'bodies', 'an array', value)
  const cores = Array.from(value, (body) => checkBody(context, body))
  if (cores.every((core) => core !== null)) keepOnly(context, cores)
}

/** For edits to `world.bodies` in place. Those have been made, so a bad entry is dropped before it is refused. */
export function followBodyArray(context: WorldContext): void {
  const entries = Array.from(context.tables.bodies.list.bodies)
  keepOnly(
    context,
    entries.flatMap((body) => bodyOfDimension(context, body) ?? []),
  )
  for (const body of entries) checkBody(context, body)
}

/** For `world.constraints = …`. One bad entry changes nothing. Those that it has already keep their order. */
export function setConstraints({ world, tables: { joints } }: WorldContext, value: unknown): void {
  if (!Array.isArray(value)) return void refuse(world, 'constraints', 'an array', value)
  const cores = Array.from(value, (entry) => joints.check(entry))
  if (!cores.every((core) => core !== null)) return
  const wanted = new Set<object>(cores.map(({ constraint }) => constraint))
  for (const constraint of [...joints.expose()]) if (!wanted.has(constraint)) world.removeConstraint(constraint)
  for (const constraint of wanted) world.addConstraint(constraint)
}
