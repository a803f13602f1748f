/**
 * The same function, which V8 never inlines, since it inlines no call through a Proxy. It has room for only so much in
 * a user's loop, and gives it to getters last. So what is called once for many reads must not take that room.
 */
export const outOfLine = <Callback extends (...values: never[]) => unknown>(callback: Callback): Callback =>
  // Each call looks for the trap, and finds an own property soonest.
  new Proxy(callback, { apply: undefined })
