import { distance, lerp, type Point } from '../../core/board/geometry/point'
import { contrastOf } from '../../core/board/palette'
import { boardToScreen, type Camera } from '../camera'
import { appendDiv, appendSvg } from '../elements'

const ARROW = 'M2 2l5.4 15 2.7-6.4 6.4-2.7z'
/** A cursor covers about two thirds of the way to its place in this time. */
const GLIDE_MILLISECONDS = 40
const FRAME_MILLISECONDS = 17
const ARRIVED_PIXELS = 0.3

/** A named pointer that glides between the places that its owner reports. */
export class Cursor {
  private readonly element: HTMLElement
  private readonly label: HTMLElement
  private paint = ''
  private transform: string | null = null
  private position: Point | null = null
  /** When it last moved, while it is on its way. */
  private movedAt: number | null = null

  constructor(parent: HTMLElement, id: string) {
    this.element = appendDiv(parent, 'cursor')
    this.element.dataset.cursor = id
    appendSvg(appendSvg(this.element, 'svg'), 'path').setAttribute('d', ARROW)
    this.label = Object.assign(appendDiv(this.element, 'name'), { dir: 'auto' })
  }

  dress(name: string, paint: string): void {
    if (this.label.textContent !== name) this.label.textContent = name
    if (paint === this.paint) return
    this.paint = paint
    this.element.style.color = this.label.style.backgroundColor = paint
    this.label.style.color =
      contrastOf(paint, '#ffffff') > contrastOf(paint, '#000000') ? '#ffffff' : '#000000'
  }

  /** Returns whether it has further to go. */
  move(target: Point | null, camera: Camera, now: number, glides: boolean): boolean {
    const elapsed = this.movedAt === null ? FRAME_MILLISECONDS : now - this.movedAt
    const from = this.position
    const isFar = glides && target && from && distance(from, target) * camera.zoom > ARRIVED_PIXELS
    this.position = isFar ? lerp(from, target, 1 - Math.exp(-elapsed / GLIDE_MILLISECONDS)) : target
    this.movedAt = isFar ? now : null
    const place = this.position && boardToScreen(camera, this.position)
    const transform = place ? `translate(${place.x}px,${place.y}px)` : ''
    if (transform !== this.transform) {
      this.element.hidden = !place
      this.element.style.transform = this.transform = transform
    }
    return this.movedAt !== null
  }

  remove(): void {
    this.element.remove()
  }
}
