// The scenes that the tests, the headless run and the playground share. They use the public API alone.
import { bridge } from './2d/bridge'
import { bullets } from './2d/bullets'
import { car } from './2d/car'
import { pile } from './2d/pile'
import { platform } from './2d/platform'
import { platformer } from './2d/platformer'
import { pyramid } from './2d/pyramid'
import { ragdoll } from './2d/ragdoll'
import { slingshot } from './2d/slingshot'
import { tumbler } from './2d/tumbler'
import { bridge as bridge3d } from './3d/bridge'
import { car as car3d } from './3d/car'
import { crane } from './3d/crane'
import { dominoes } from './3d/dominoes'
import { pile as pile3d } from './3d/pile'
import { pyramid as pyramid3d } from './3d/pyramid'
import { ragdoll as ragdoll3d } from './3d/ragdoll'
import { rings } from './3d/rings'
import { robotArm } from './3d/robot-arm'
import { walker } from './3d/walker'
import type { Scene } from './scene'

/** Each name is also the path of the scene's file in this folder. */
export const SCENES: Record<string, Scene> = {
  '2d/slingshot': slingshot,
  '2d/platformer': platformer,
  '2d/pile': pile,
  '2d/pyramid': pyramid,
  '2d/tumbler': tumbler,
  '2d/bullets': bullets,
  '2d/ragdoll': ragdoll,
  '2d/car': car,
  '2d/bridge': bridge,
  '2d/platform': platform,
  '3d/walker': walker,
  '3d/pile': pile3d,
  '3d/rings': rings,
  '3d/pyramid': pyramid3d,
  '3d/dominoes': dominoes,
  '3d/ragdoll': ragdoll3d,
  '3d/robot-arm': robotArm,
  '3d/crane': crane,
  '3d/car': car3d,
  '3d/bridge': bridge3d,
}
