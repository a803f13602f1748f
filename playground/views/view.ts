import type { AnyBody } from '../../scenes/scene'
import type { overlays } from '../panels/settings'
import type { Follower } from './follower'

export type Look = typeof overlays & { colorOf(body: AnyBody): string | undefined }

/** Something that a pointer has hold of. */
export interface Grip {
  move(pointer: PointerEvent): void
  /** The pointer has been lifted. */
  release(): void
  /** The drag has been called off. */
  cancel(): void
}

/** Holds a body by a drag joint, which `move` aims. */
export function gripBy<Drag>(
  world: { addConstraint(drag: Drag): void; removeConstraint(drag: Drag): void },
  drag: Drag,
  move: Grip['move'],
): Grip {
  const letGo = (): void => world.removeConstraint(drag)
  world.addConstraint(drag)
  return { move, release: letGo, cancel: letGo }
}

/** What is under a pointer. */
export interface Target {
  body?: AnyBody
  /** In the body's frame. */
  point?: AnyBody['position']
  /** Without it, dragging there moves the camera. */
  grab?: () => Grip
}

/** A world on a canvas, in either dimension. */
export interface View {
  readonly canvas: HTMLCanvasElement
  readonly follower: Follower
  /** Whether one pointer moves the camera. It does not while it holds a body. */
  steerable: boolean
  /** In 3D, how far the camera has gone round the y axis from +z, in radians. */
  readonly azimuth?: number
  targetAt(pointer: PointerEvent): Target
  /** Where a body's origin is on the page, or some other point in its frame. */
  locate(body: AnyBody, point?: AnyBody['position']): { x: number; y: number }
  draw(look: Look): void
  close(): void
}
