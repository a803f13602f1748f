/** What the page is showing: a world, or a comparison. */
export interface Activity {
  step(): void
  draw(): void
  /** Frees what the garbage collector would be slow to, such as a WebGL context. */
  close(): void
}
