import type { AnyWorld } from '../../scenes/scene'
import type { overlays } from '../panels/settings'

export type AnyBody = AnyWorld['bodies'][number]

export type Look = typeof overlays & { colorOf(body: AnyBody): string | undefined }

/** Something that a pointer has hold of. */
export interface Grip {
  move(pointer: PointerEvent): void
  release(): void
}

/** What is under a pointer. Without `grab`, dragging there moves the camera. */
export interface Target {
  body?: AnyBody
  grab?: () => Grip
}

/** A world on a canvas, in either dimension. */
export interface View {
  readonly canvas: HTMLCanvasElement
  /** Whether gestures move the camera. They do not while a body is held. */
  steerable: boolean
  /** In 3D, how far the camera has gone round the y axis from +z, in radians. */
  readonly azimuth?: number
  targetAt(pointer: PointerEvent): Target
  /** Where a body is on the page. */
  locate(body: AnyBody): { x: number; y: number }
  draw(look: Look): void
  close(): void
}
