import { adoptClassFields } from '../class-fields'

/** The side of a grid's bucket, in metres. */
const DEFAULT_CELL_SIZE = 1.2

/** A method that gives the side of a bucket where `cellSize` has not been written, if the class has its own rule. */
export const OWN_CELL_SIZE: unique symbol = Symbol('own cell size')

type BuiltInKind = 'tree' | 'sweepAndPrune' | 'grid' | 'naive'

/** The methods of which a subclass overrides one to find pairs itself. */
interface PairFinder {
  collisionPairs(world: object, bodiesA: unknown[], bodiesB: unknown[]): void
  needBroadphaseCollision: unknown
  intersectionTest: unknown
}

interface PublicBroadphase extends PairFinder {
  world: object | null
  setWorld(world: object): void
  [OWN_CELL_SIZE]?(): number | undefined
}

/** The inside of a broadphase: which of the kernel's it stands for, and with what settings. */
export class BroadphaseCore {
  builtInKind: BuiltInKind = 'tree'
  /** Counts the edits to the two settings. */
  revision = 0
  private settings = { axis: 0, cellSize: 0 }

  constructor(
    readonly broadphase: PublicBroadphase,
    private readonly builtIn: PairFinder,
  ) {}

  get kind(): BuiltInKind | 'user' {
    const { broadphase, builtIn } = this
    const isBuiltIn =
      broadphase.collisionPairs === builtIn.collisionPairs &&
      broadphase.needBroadphaseCollision === builtIn.needBroadphaseCollision &&
      broadphase.intersectionTest === builtIn.intersectionTest
    return isBuiltIn ? this.builtInKind : 'user'
  }

  /** Along which sweep and prune sorts. */
  get axis(): number {
    return this.settings.axis
  }

  set(key: 'axis' | 'cellSize', value: number): void {
    this.settings[key] = value
    this.revision++
  }

  cellSizeFor(unitsPerMeter: number): number {
    return this.settings.cellSize || (this.broadphase[OWN_CELL_SIZE]?.() ?? DEFAULT_CELL_SIZE * unitsPerMeter)
  }

  /** It becomes a world's broadphase. A subclass's `setWorld` may keep the world to itself. */
  useIn(world: object): this {
    adoptClassFields(this.broadphase)
    this.broadphase.setWorld(world)
    this.broadphase.world ??= world
    return this
  }

  /** What the public method proposes, unchecked. */
  collisionPairs(world: object): [unknown[], unknown[]] {
    const pairs: [unknown[], unknown[]] = [[], []]
    this.broadphase.collisionPairs(world, ...pairs)
    return pairs
  }
}
