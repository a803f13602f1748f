import assert from 'node:assert/strict'
import test from 'node:test'
import { inBothDimensions } from '../support/kit.js'
import { peakEnergyOfHeap } from './heaps.js'

inBothDimensions(({ C, is3D }) => {
  test('a heap of bouncy, jointed bodies gains no energy after a kick', () => {
    for (let seed = 0; seed < 30; seed++) {
      const peak = peakEnergyOfHeap(C, is3D, seed, 1)
      assert.ok(peak < 1.02, `heap ${seed} reaches ${peak} times its energy`)
    }
  })
})
