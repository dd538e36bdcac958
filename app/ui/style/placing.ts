import { centerOf, type Bounds } from '../../core/board/geometry/bounds'
import { clamp, type Point } from '../../core/board/geometry/point'
import type { Size } from '../../render/camera'

const SHEET_GAP = 6

const centredOn = (bounds: Bounds, width: number, area: Bounds): number =>
  Math.max(area.minX, Math.min(centerOf(bounds).x - width / 2, area.maxX - width))

/** Where the bar goes, in pixels: above its subject, else below or beside it, else along the top of the free area. */
export function placeBar({ width, height }: Size, subject: Bounds, free: Bounds): Point {
  const above = subject.minY - height
  const y = above < free.minY && subject.maxY + height <= free.maxY ? subject.maxY : above
  const beside = [subject.maxX, subject.minX - width].find((x) => x >= free.minX && x + width <= free.maxX)
  const x = (y < free.minY ? beside : undefined) ?? centredOn(subject, width, free)
  return { x, y: clamp(y, free.minY, Math.max(free.minY, free.maxY - height)) }
}

/** Where a sheet of choices goes: by its button, on whichever side of the bar hides least of the subject. */
export function placeSheet(
  { width, height }: Size,
  button: Bounds,
  subject: Bounds | null,
  screen: Bounds,
): Point {
  const [over, under] = [button.minY - SHEET_GAP - height, button.maxY + SHEET_GAP]
  const beyond = subject ? [subject.maxY, subject.minY - height] : []
  const covers = (y: number, { minY, maxY }: Bounds): boolean => y + height > minY && y < maxY
  const fitting = [over, under, ...beyond].filter(
    (y) => y >= screen.minY && y + height <= screen.maxY && !covers(y, button),
  )
  const y = fitting.find((y) => !subject || !covers(y, subject)) ?? fitting[0]
  if (y !== undefined) return { x: centredOn(button, width, screen), y }
  // A phone on its side has room only beside the button.
  const x = button.maxX + width <= screen.maxX ? button.maxX : Math.max(screen.minX, button.minX - width)
  return { x, y: Math.max(screen.minY, Math.min(button.minY, screen.maxY - height)) }
}
