// The frame loop, and the buttons that stop and start it.
import { TIME_STEP } from '../scenes/scene'
import type { Activity } from './activity'
import { find } from './dom'

/** A slow machine falls behind the clock rather than freezing the page. */
const MOST_STEPS_PER_FRAME = 3
const STEPPING_BUDGET_MS = 12

let activity: Activity | undefined
let paused = false
/** While paused, only the user can change the picture. */
let needsDrawing = true
let lastFrameMs = 0
/** Steps that the clock has asked for. Starting at a half keeps a 60 Hz screen's jitter from changing the count. */
let stepsOwed = 0.5

export const currentActivity = (): Activity | undefined => activity
export const isPaused = (): boolean => paused

export function setPaused(value: boolean): void {
  paused = value
  needsDrawing = true
  find('#pause').textContent = paused ? 'Play' : 'Pause'
}

/** Closes what is playing, and then starts something else. */
export function play(start: () => Activity): void {
  activity?.close()
  activity = undefined
  activity = start()
  setPaused(false)
}

function frame(nowMs: number): void {
  requestAnimationFrame(frame)
  if (!paused) stepsOwed = Math.min(stepsOwed + (nowMs - lastFrameMs) / 1000 / TIME_STEP, MOST_STEPS_PER_FRAME + 0.5)
  lastFrameMs = nowMs
  const deadline = performance.now() + STEPPING_BUDGET_MS
  for (; !paused && stepsOwed >= 1 && performance.now() < deadline; stepsOwed--) activity?.step()
  if (needsDrawing || !paused) activity?.draw()
  needsDrawing = false
}

find('#pause').onclick = () => setPaused(!paused)
find('#step').onclick = () => {
  setPaused(true)
  activity?.step()
}
for (const type of ['pointermove', 'pointerup', 'click', 'wheel', 'input', 'change', 'resize']) {
  addEventListener(type, () => (needsDrawing = true), { capture: true })
}
requestAnimationFrame(frame)
