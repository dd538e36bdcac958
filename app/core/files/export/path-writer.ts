import type { PathSink, Trace } from '../../board/geometry/path'

const [SPACE, MINUS, POINT, ZERO] = [32, 45, 46, 48]
const [MOVE, LINE, CURVE, CLOSE] = [77, 76, 67, 90]
/** No number is spelled longer, with the sign before it. */
const MAX_LETTERS = 32

/**
 * Spells numbers straight into bytes. A drawing's strokes have a million of them, and a string for each took a third
 * of an export's time.
 */
class PathWriter implements PathSink {
  private bytes = new Uint8Array(2 ** 16)
  private end = 0
  private readonly decoder = new TextDecoder()

  write(trace: Trace): string {
    this.end = 0
    trace(this)
    return this.decoder.decode(this.bytes.subarray(0, this.end))
  }

  moveTo(x: number, y: number): void {
    this.point(MOVE, x, y)
  }

  lineTo(x: number, y: number): void {
    this.point(LINE, x, y)
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    this.point(CURVE, x1, y1)
    this.point(SPACE, x2, y2)
    this.point(SPACE, x, y)
  }

  closePath(): void {
    this.makeRoom()
    this.bytes[this.end++] = CLOSE
  }

  private makeRoom(): void {
    if (this.end + 2 * MAX_LETTERS <= this.bytes.length) return
    const larger = new Uint8Array(2 * this.bytes.length)
    larger.set(this.bytes)
    this.bytes = larger
  }

  private point(before: number, x: number, y: number): void {
    this.makeRoom()
    this.number(before, x)
    this.number(SPACE, y)
  }

  private number(before: number, value: number): void {
    const { bytes } = this
    let { end } = this
    bytes[end++] = before
    const rounded = Math.round(value * 1000)
    const thousandths = Math.abs(rounded)
    if (thousandths < 2 ** 31) {
      if (rounded < 0) bytes[end++] = MINUS
      const whole = (thousandths / 1000) | 0
      let place = 1
      while (place * 10 <= whole) place *= 10
      for (; place > 0; place = (place / 10) | 0) bytes[end++] = ZERO + (((whole / place) | 0) % 10)
      let rest = (thousandths | 0) % 1000
      if (rest > 0) bytes[end++] = POINT
      for (; rest > 0; rest = (rest % 100) * 10) bytes[end++] = ZERO + ((rest / 100) | 0)
    } else for (const letter of String(rounded / 1000)) bytes[end++] = letter.charCodeAt(0)
    this.end = end
  }
}

const writer = new PathWriter()

/** The same text as `pathData` gives, for paths by the thousand. */
export const bulkPathData = (trace: Trace): string => writer.write(trace)
