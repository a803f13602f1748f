// Where the kernel's records live. A module declares each one as a constant, in one of four regions:
//
//   const axis = threadScratch<Axis>()
//
// These are not calls: `tools/kernel/regions.js` gives each declaration its address. `bytes` is the size, if that is
// not the class's, and a `usize` is the address of so many bytes. The build refuses writable data of any other kind.

/** Belongs to the memory and not to the world: it lasts, starts as zeros, and is in no snapshot. See `crew.ts`. */
export declare function crewState<T>(bytes?: usize): T

/** Lasts from call to call, starts as zeros, and is part of every snapshot. */
export declare function worldState<T>(bytes?: usize): T

/**
 * Written by the thread that runs a phase, and read by any that help with it. It starts undefined in each call, and
 * snapshots leave it out. A `List` keeps its length and its block, but not its items.
 */
export declare function sharedScratch<T>(bytes?: usize): T

/**
 * The same, but in the context: the scratch of one thread. It starts undefined in each block of work. A context is
 * `CONTEXT_END − CONTEXT_START` bytes that begin as zeros. An instance of a build for threads is told where its own is,
 * and so can run beside others on one memory. In any other build the address is a constant, which costs nothing.
 *
 * Results for the API, such as hits and lists, are left in scratch too. They stay valid until the next call, other
 * than one that only asks where they are.
 */
export declare function threadScratch<T>(bytes?: usize): T

declare function regionBound(): usize
declare function buildFlag(): bool

/** Whether this is the build that `clatter-physics/threads` runs, on shared memory. */
export const HAS_THREADS: bool = buildFlag()

/** From here to the top of the heap, both builds lay a world out alike. Below are the crew and the build's own constants. */
export const WORLD_START: usize = regionBound()
export const HEAP_START: usize = regionBound()

// A scratch region starts with the records that own heap blocks, which a snapshot must keep: the arena, and then the
// lists. The rest is plain data.

export const SHARED_LISTS: usize = regionBound()
export const SHARED_PLAIN: usize = regionBound()
export const SHARED_END: usize = regionBound()

export const CONTEXT_START: usize = regionBound()
export const CONTEXT_LISTS: usize = regionBound()
export const CONTEXT_PLAIN: usize = regionBound()
export const CONTEXT_END: usize = regionBound()
