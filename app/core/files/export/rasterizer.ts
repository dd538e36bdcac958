import type { Face } from '../../board/text/fonts'

/** Rows of red, green, blue and alpha bytes. */
export interface Pixels {
  readonly width: number
  readonly height: number
  readonly data: Uint8Array | Uint8ClampedArray
}

/** One line of text on a clear ground. Lengths are in pixels. */
export interface LinePicture extends Face {
  readonly width: number
  readonly height: number
  readonly text: string
  readonly fontSize: number
  readonly color: string
  readonly rtl: boolean
  readonly left: number
  readonly baseline: number
  /** The text is squeezed if it would be wider. */
  readonly textWidth: number
}

/** Makes pixels of what a PDF cannot hold as it is: PNG and WebP, and letters that the bundled fonts lack. */
export interface Rasterizer {
  decode(picture: Blob): Promise<Pixels>
  drawLine(line: LinePicture): Pixels
}
