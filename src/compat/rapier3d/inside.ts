// Programs hang their own fields on bodies, colliders and joints, so all that those keep is under one symbol.

export const INSIDE: unique symbol = Symbol('inside')

interface Inside {
  readonly isRemoved: boolean
  readonly label: string
}

export function staleError(label: string): Error {
  return new Error(`${label} has been removed from its world. Ask isValid() before using one that may have been.`)
}

/** The inside of one that has not been removed. */
export function live<State extends Inside>(item: { readonly [INSIDE]: State }): State {
  const state = item[INSIDE]
  if (state.isRemoved) throw staleError(state.label)
  return state
}
