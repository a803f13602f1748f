// Checks the adapters: one second of free flight and sliding against the textbook answers.
// cannon-es and matter-js fail "slide" through their own friction models: the box stops almost at once.
import { within } from './checks.js'
import { ground } from './layout.js'
import { ball, body, box } from './shapes.js'

export function laws({ dim }) {
  const bodies = [
    ground(dim, 30),
    body('dynamic', ball(dim, 0.5), [-20, 20, 0], { velocity: [1, 0, 0], spin: 2.5 }),
    body('dynamic', box(dim, 0.5, 0.2, 0.5), [0, 0.2, 0], { velocity: [5, 0, 0] }),
  ]
  const judge = ({ now: [, flyer, slider] }) => [
    within('fall m', 20 - flyer.position[1], 4.9, 5.15),
    within('coast m', flyer.position[0] + 20, 0.99, 1.01),
    within('turn rad', 2 * Math.atan2(flyer.quaternion[2], flyer.quaternion[3]), 2.48, 2.52),
    within('slide m', slider.position[0], 1.9, 2.25),
  ]
  return { frames: 60, bodies, judge }
}
