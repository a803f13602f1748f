/** The byte address of a record in the kernel's memory. */
export type Address = number

/**
 * What both kernels export. The records and codes are declared in `kernel/base/records`.
 *
 * The API writes a record's fields, then says so with the matching `…Edited` call. Edits, creation and destruction
 * take effect at once, and any call may add events. They may happen between the phases of a step, with two exceptions:
 *
 * - Destroy nothing between `proposePair` and `findPairs`. Proposals are kept as ids of colliders.
 * - Change nothing between `solve` and `moveBodies`. The awake bodies hold motion that is yet to be carried out, and an
 *   edit may wake a body or put one to sleep.
 */
export interface KernelExports {
  readonly memory: WebAssembly.Memory

  /** The kernel's dimension: 2 or 3. */
  axes(): number

  /** In 3D, carries out a `MeshBuild` and returns the number of nodes. It neither reads nor changes the world. */
  buildMesh(build: Address): number

  /** The bytes from here to `heapTop()` are the kernel's whole state, for any instance, with threads or without. */
  stateStart(): Address
  heapTop(): Address
  /** Grows the memory so that `bytes` more fit above `heapTop()`, and says whether it could. */
  ensureRoom(bytes: number): number
  /** A block of zeros on a 64-byte boundary, for a geometry, a material or the contact rules. */
  allocate(bytes: number): Address
  release(block: Address, bytes: number): void
  /** The size of the block that `allocate` gives for so many bytes. */
  roundedSize(bytes: number): number

  /** The `World` record. It starts as zeros: fill it in, then call `worldEdited` with every bit. */
  worldRecord(): Address
  worldEdited(edits: number): void

  /** A `Body` of zeros but for its id. Fill it in, then call `bodyEdited` with every bit but `Sleep`. */
  createBody(): Address
  /** Wakes whatever the edit affects. Also call it for the edits of a static body. */
  bodyEdited(body: Address, edits: number): void
  /** Destroys its colliders too, and wakes what it touched. Its joints must have been destroyed. */
  destroyBody(body: Address): void

  /** Gives a new body a `Character` of zeros. Fill it in before the body's first `bodyEdited`, and before any other. */
  createCharacter(body: Address): void
  /** Has a character find the ground that it is touching, without a step. */
  restoreFooting(body: Address): void

  /** A `Collider` on a body that has had its first `bodyEdited`. Fill it in, then call `colliderEdited`. */
  createCollider(body: Address): Address
  /** Keeps the contacts that still hold, so that they do not end and begin again. */
  colliderEdited(collider: Address): void
  /** In place of that, if its surface has changed only within a box in its own frame. Its bounds may have grown. */
  surfaceEdited(collider: Address, x: number, y: number, z: number, halfX: number, halfY: number, halfZ: number): void
  /** Call it once after writing over any of a body's colliders, and then `colliderEdited` for each of them. */
  reviseColliders(body: Address): void
  /** Marks it for `destroyDiscardedColliders`, which must come next. */
  discardCollider(collider: Address): void
  destroyDiscardedColliders(body: Address): void

  /** A `Joint` and its rows, all zeros, between two different bodies. Fill them in, then call `jointEdited`. */
  createJoint(bodyA: Address, bodyB: Address, rowCount: number): Address
  /** Needed when the options change, or to wake the bodies. The solver reads the other fields afresh in each step. */
  jointEdited(joint: Address, wake: number): void
  destroyJoint(joint: Address): void

  // The phases of a step, in order. `World.dt` is set first.

  /** With `BroadphaseKind.User`: before `findPairs`, once for each two bodies that may collide. */
  proposePair(bodyA: Address, bodyB: Address): void
  /** The broadphase. Run it and `updateContacts` again if a listener's edits set `World.contactsOutdated`. */
  findPairs(): void
  /** The narrowphase. Writes the events `Begin` and `End`. */
  updateContacts(): void
  /** Only with `Original.Cannon`: the edits from here to `solve` are those of `preStep`. */
  beginPreStep(): void
  /** Solves contacts and joints, and works out how far each body moves. */
  solve(): void
  /** Moves the bodies, casting those that their contacts may not have held. */
  moveBodies(): void
  updateSleep(): void
  clearForces(): void

  /** `Event` records, one after another, in the order in which they happened. */
  eventData(): Address
  eventCount(): number
  /** Ids in events mean something only until another body or collider is made, so drain after each destruction. */
  clearEvents(): void
  /** Before the kernel is emptied: returns a body's pair after `previous`, or its first for 0, having ended its touch. */
  endNextTouch(body: Address, previous: Address): Address

  /** Where the last `list…` call left its 32-bit items. */
  listData(): Address
  /** Lists addresses of pairs by a `PairSelection`, in an order that no broadphase changes. Returns how many. */
  listPairs(selection: number): number
  /** The same, of those that have an awake body and a collider with a `ColliderOption`. */
  listActivePairsWith(option: number): number
  /** The same, of one body's. Unless `second` is 0, only those that it has with that body. */
  listPairsOf(first: Address, second: Address): number
  /** Lists the ids of the bodies that are awake, or fell asleep in the last step. Returns how many. */
  listMovedBodies(): number
  /** Lists memory that need not be kept between phases, as (address, bytes), which may be 0. Call before `heapTop`. */
  listDeadRanges(): number
  /** Lists the boxes of the trees' nodes, each as seven floats: lower x y z, upper x y z, depth. Returns how many. */
  listTreeNodes(): number
  /** Lists the first and last grid bucket of a collider's enlarged bounds: x y z, x y z. Its body is given if that has edits waiting. */
  listRegion(collider: Address, edited: Address): void

  /** The pair of two colliders, or 0. */
  findPair(colliderA: Address, colliderB: Address): Address
  /** The face, triangle or segment of one side that a manifold's point is on, or -1. */
  faceAt(manifold: Address, point: number, isB: number): number
  /** A `Refusal`. */
  refusalOf(colliderA: Address, colliderB: Address): number
  /** The distance between two colliders as they stand, negative for an overlap. */
  distanceBetween(colliderA: Address, colliderB: Address): number
  /**
   * Collides two colliders as they stand, whatever the filters say, keeping points up to `margin` apart. Returns a
   * `Pair` outside the simulation, with mixed materials and maybe manifolds, that lasts until the next such call.
   * As in any pair, its A and B may be the other way round. With `isAhead`, they are where their predicted paths end.
   */
  probePair(colliderA: Address, colliderB: Address, margin: number, isAhead: number): Address
  /** Before `solve`: a `Preview` of a body's motion, that lasts until the next such call. */
  previewBody(body: Address): Address

  /** The `Query` record. Each query reads it, and returns how many `Hit` records it left at `hitData()`. */
  queryRecord(): Address
  hitData(): Address
  castRay(): number
  /** Of a convex geometry, without turning. One that starts in overlap hits at distance zero, and one in touch if it goes in. */
  castShape(geometry: Address, targetDistance: number): number
  overlapShape(geometry: Address): number
  /** The nearest point of each collider that is within some distance. */
  closestPoints(geometry: Address, maxDistance: number): number
  /** Also reads and writes the `Slide` record. Its hits are in the order in which they were met. */
  slideShape(geometry: Address): number
  slideRecord(): Address
  /** Leaves a collider out of queries, or takes it back. */
  excludeCollider(collider: Address, isExcluded: number): void
  /** A `Collider` that only queries see, on a `Body` from `allocate`. Fill both in, then call `standInEdited`. */
  createStandIn(body: Address, rank: number): Address
  /** `unmoved` is the real body, unless its pose has been written. */
  standInEdited(collider: Address, unmoved: Address): void
  /** None may be left when a phase of a step runs, nor may a collider be hidden. */
  destroyStandIn(collider: Address): void
  /** Like `excludeCollider`, for one that has a stand-in. */
  hideCollider(collider: Address, isHidden: number): void
  overlapPoint(): number
  /** Colliders whose own bounds overlap the box. */
  overlapBounds(): number

  /** Returns where to write the addresses of all the records of a `Roster`. Fill the three in before the next two. */
  reserveRoster(kind: number, count: number): Address
  /** Between steps. Returns the number of bytes, which lie at `reserveState(0)`. */
  writeState(): number
  /** In a world that was made from the same scene and has not stepped. Bodies and colliders get other ids. */
  readState(length: number): void
  /** Returns where to write the bytes for `readState`. */
  reserveState(length: number): Address

  /** Asserts that every structure is consistent. Does nothing in the release build. */
  validate(): void
}

/** What `readState` throws. The kernel is then fit for nothing. */
export class StateRefusal extends Error {}
