import test from 'node:test'
import { inBothDimensions } from '../support/kit.js'
import { wander } from './wander.js'

const LEVELS = Number(process.env.WANDER_LEVELS ?? 15)

inBothDimensions(({ C, is3D }) => {
  test('characters that wander through random levels never end inside or beyond a wall, stick, or shake', () => {
    for (let seed = 0; seed < LEVELS; seed++) wander(C, is3D, seed, 8)
  })
})
