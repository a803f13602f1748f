/** Where programs put values of their own. `unknown` would break those written for `@types/matter-js`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = any

export type LooseFunction = (...values: Loose[]) => Loose
