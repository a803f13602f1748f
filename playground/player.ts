// The frame loop, and the buttons that stop and start it.
import { TIME_STEP } from '../scenes/scene'
import type { Activity } from './activity'
import { find } from './dom'
import { showProblem } from './problem'

/** A slow machine falls behind the clock rather than freezing the page. */
const MAX_STEPS_PER_FRAME = 3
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

/** Starts something in place of what is playing. If that throws, what is playing goes on. */
export function play(start: () => Activity): void {
  const next = start()
  activity?.close()
  activity = next
  setPaused(false)
}

function step(): void {
  try {
    activity?.step()
  } catch (error) {
    setPaused(true)
    showProblem('The scene has stopped.', error)
  }
}

function frame(nowMs: number): void {
  requestAnimationFrame(frame)
  if (!paused) stepsOwed = Math.min(stepsOwed + (nowMs - lastFrameMs) / 1000 / TIME_STEP, MAX_STEPS_PER_FRAME + 0.5)
  lastFrameMs = nowMs
  const deadline = performance.now() + STEPPING_BUDGET_MS
  for (; !paused && stepsOwed >= 1 && performance.now() < deadline; stepsOwed--) step()
  if (needsDrawing || !paused) activity?.draw()
  needsDrawing = false
}

find('#pause').onclick = () => setPaused(!paused)
find('#step').onclick = () => {
  setPaused(true)
  step()
}
for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointercancel', 'click', 'wheel', 'input', 'change']) {
  addEventListener(type, () => (needsDrawing = true), { capture: true })
}
new ResizeObserver(() => (needsDrawing = true)).observe(find('#stage'))
requestAnimationFrame(frame)
