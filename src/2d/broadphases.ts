// The shared broadphases, typed for 2D.
import { Broadphase as Base } from '../core/collision/broadphase'
import * as shared from '../core/collision/broadphases'
import type { Types } from './space'

export const Broadphase = Base<Types>
export type Broadphase = Base<Types>

export const TreeBroadphase = shared.TreeBroadphase<Types>
export type TreeBroadphase = shared.TreeBroadphase<Types>

export const SAPBroadphase = shared.SAPBroadphase<Types>
export type SAPBroadphase = shared.SAPBroadphase<Types>

export const GridBroadphase = shared.GridBroadphase<Types>
export type GridBroadphase = shared.GridBroadphase<Types>

export const NaiveBroadphase = shared.NaiveBroadphase<Types>
export type NaiveBroadphase = shared.NaiveBroadphase<Types>
