// What the kernel takes from JavaScript. It is imported from the module named `host`.

/** The memory has grown, which detaches every typed array on it. */
export declare function memoryGrew(): void

/** The memory cannot grow. Throws, and the API then empties the kernel, so the caller need not tidy up first. */
export declare function outOfMemory(): void

/** The bytes that `readState` was given are not the state of this world. Throws. */
export declare function stateRefused(): void

// The next four are only for a build with threads.

/** How far this instance's context is from the caller's: a multiple of 64. See `context.ts`. */
export declare const contextOffset: usize

/** There is a job, and some worker is not watching for it. */
export declare function callWorkers(): void

/** Another thread is slow to finish a block or to unlock the heap. Throws once that has gone on too long. */
export declare function stillWaiting(hasJustBegun: bool): void

/** A worker has failed in the middle of a block. Throws. */
export declare function workerLost(): void

/** Checked builds only. `message` and `file` point at UTF-16 text, whose byte length stands just before it. Throws. */
declare function assertionFailed(message: usize, file: usize, line: u32): void

export function abort(message: string | null, file: string | null, line: u32, _column: u32): void {
  assertionFailed(changetype<usize>(message), changetype<usize>(file), line)
}
