import assert from 'node:assert'
import type { PNG } from 'pngjs'
import { SCREEN } from '../browser/profile'
import type { Course } from './course'

/** Clear of every app's toolbars and messages. */
const CLEAR = { left: 300, top: 130, right: 980, bottom: 590 }
/** The apps disagree a little on a board's bounds, and so on where its middle is. */
const SLACK_PIXELS = 14
const LEAST_SHARE_DRAWN = 0.95
/** More than a caret, a handle or a hover outline changes. */
const LEAST_CHANGED_PIXELS = 200

/** Counts the pixels in a box on the screen that pass a test, up to a limit. */
function count(picture: PNG, box: typeof CLEAR, test: (offset: number) => boolean, limit: number): number {
  const ratio = picture.width / SCREEN.width
  let found = 0
  for (let y = Math.round(box.top * ratio); y < box.bottom * ratio && found < limit; y++)
    for (let x = Math.round(box.left * ratio); x < box.right * ratio; x++)
      if (test((y * picture.width + x) * 4)) found++
  return found
}

/** Fails unless there is ink where the scene has shapes, and paper too. */
export function assertDrawn(picture: PNG, { boxes }: Course, zoom: number): void {
  const { data } = picture
  const isInk = (at: number) => Math.min(data[at], data[at + 1], data[at + 2]) < 240
  const shown = boxes
    .map(({ left, top, right, bottom }) => ({
      left: SCREEN.width / 2 + left * zoom - SLACK_PIXELS,
      top: SCREEN.height / 2 + top * zoom - SLACK_PIXELS,
      right: SCREEN.width / 2 + right * zoom + SLACK_PIXELS,
      bottom: SCREEN.height / 2 + bottom * zoom + SLACK_PIXELS,
    }))
    .filter(
      (it) =>
        it.left > CLEAR.left && it.top > CLEAR.top && it.right < CLEAR.right && it.bottom < CLEAR.bottom,
    )
  const drawn = shown.filter((box) => count(picture, box, isInk, 1) > 0).length
  assert(drawn >= shown.length * LEAST_SHARE_DRAWN, `Only ${drawn} of ${shown.length} shapes are on screen.`)
  assert(count(picture, CLEAR, isInk, 1) > 0, 'The screen is blank.')
  assert(count(picture, CLEAR, (at) => !isInk(at), 1) > 0, 'The screen is one colour.')
}

export function assertChanged(before: PNG, after: PNG): void {
  const differs = (at: number) => before.data.readUInt32LE(at) !== after.data.readUInt32LE(at)
  const changed = count(after, CLEAR, differs, LEAST_CHANGED_PIXELS)
  assert(changed >= LEAST_CHANGED_PIXELS, 'The picture did not change.')
}
