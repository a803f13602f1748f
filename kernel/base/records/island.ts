import { Body } from './body'

/** Awake dynamic bodies that are, or lately were, linked by constraints. See `pipeline/islands/islands.ts`. */
@unmanaged
export class Island {
  /** The others follow by `Body.nextInIsland`. */
  firstBody!: Body | null
  bodyCount!: i32
  /** Zero while it is known to be in one piece. Once it has lost a link, the step from 1 in which it is to be split. */
  splitAt!: i32

  /** The sum of its bodies' `constraintCount`. */
  constraintEnds!: i32
  /** The most that one of its constraints has lately given, as `strain.ts` measures it. */
  strain!: f32
  /** The greatest that was measured in the last step, and the load that made it. */
  newStrain!: f32
  newLoad!: f32
  isNewLoadPull!: bool
  /** It takes 2 to this power times the usual substeps. */
  level!: u8
  /** Its solver group, in a step that has those. */
  group!: i8
  /** After this step, one of its bodies is not ready to sleep. */
  isRestless!: bool
}
