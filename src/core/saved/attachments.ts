// Springs and vehicles in a saved world. The vehicles' own keys are in `3d/vehicles/saved.ts`.
import { coreOf } from '../hidden'
import { MAX_FORCE, MAX_OFFSET, MAX_POSITION } from '../limits'
import type { Dialect } from './dialect'
import { expected } from './errors'
import { type Field, flag, type Kind, list, type Loose, number, numberWithin, reference } from './fields'
import { unwritten, userData } from './fields'
import { type ClassField, oneOf } from './kinds'

/** A reference that is kept as the object itself, even if the user has put a Proxy of it there. */
export function bodyReference(): Field {
  const { read, write } = reference('body')
  return { read, write: (body, path, links) => write(coreOf<Loose>(body).body, path, links) }
}

export function springKind(Spring: new (bodyA: Loose, bodyB: Loose) => object, vector: Field): Kind {
  const anchor = (key: string): Field => ({
    write: vector.write,
    read(data, path, links) {
      list(numberWithin(MAX_OFFSET, `within ${MAX_OFFSET} of the body`)).read(data, path, links)
      return vector.read(data, path, links)
    },
    set: (spring, value) => spring[key].copy(value),
  })
  const setting = (key: string, limit: number): Field => ({
    ...numberWithin(limit, `from -${limit} to ${limit}`),
    get(spring) {
      coreOf<Loose>(spring).adoptClassFields()
      return spring[key]
    },
    set(spring, value) {
      coreOf<Loose>(spring).adoptClassFields()
      spring[key] = value
    },
  })
  const schema = {
    bodyA: bodyReference(),
    bodyB: bodyReference(),
    localAnchorA: anchor('localAnchorA'),
    localAnchorB: anchor('localAnchorB'),
    restLength: setting('restLength', MAX_POSITION),
    stiffness: setting('stiffness', MAX_FORCE),
    damping: setting('damping', MAX_FORCE),
  }
  return [Spring, schema, ({ bodyA, bodyB }) => new Spring(bodyA, bodyB)]
}

/** `listenersBefore` and `manual` are those of its `Turn`. */
export function attachmentField({ attachments }: Dialect): ClassField {
  const count: Field = {
    ...number,
    read: (data, path) => (Number.isInteger(data) && (data as number) >= 0 ? data : expected(path, 'a count', data)),
  }
  return oneOf(attachments, {
    isOpen: true,
    last: { listenersBefore: unwritten(count), manual: unwritten(flag), userData },
  })
}
