import type { World } from '../../../2d/world'
import { BASE_RATE } from '../support/units'

/** In pixels. A longer move is a jump to somewhere else, and not a push. */
const LONGEST_NUDGE = 64

/** In pixels. The engine keeps up with shorter moves as it is. */
const SHORTEST_NUDGE = 0.75

/** Input may come less often than updates, so contacts stay brisk for this many seconds after a move. */
const AFTERMATH = 0.1

const BRISK_DAMPING_RATIO = 3

/** Overlaps may be undone this many times as fast as they are made. */
const HEADROOM = 3

/**
 * Programs walk players and steer paddles by setting positions, and count on matter-js to undo the overlaps at once.
 * The engine undoes them gently, so that bodies made in one place do not burst apart. While such moves go on, it is
 * told to be brisk.
 */
export class Nudges {
  private longest = 0
  private speed = 0
  private timeLeft = 0

  note(distance: number): void {
    if (distance > this.longest && distance <= LONGEST_NUDGE) this.longest = distance
  }

  /** Before each step. */
  apply(world: World, seconds: number): void {
    const speed = this.longest / Math.min(seconds, 1 / BASE_RATE)
    this.longest = 0
    this.timeLeft -= seconds
    if (this.timeLeft < 0) this.speed = 0
    if (speed > SHORTEST_NUDGE * BASE_RATE) {
      this.speed = Math.max(speed, 0.9 * this.speed)
      this.timeLeft = AFTERMATH
    }
    const pushOutSpeed = Math.max(HEADROOM * this.speed, 3 * world.unitsPerMeter)
    world.simulation.record.writeRecovery(this.speed ? BRISK_DAMPING_RATIO : 0, this.speed ? pushOutSpeed : 0)
  }
}
