import * as v from 'valibot'
import { isValid } from '../../board/document/record'
import { pathData } from '../../board/geometry/path'
import { ICON_FORM, pictureHeightOf } from '../../board/kinds/icon-form'
import { resizedAbout } from '../../board/placement'
import type { Shape, ShapeInput } from '../../board/shape'

export const iconFileOf = ({ id }: Shape): string => `${id}-icon`

/** An icon goes out as an SVG picture, which arrows can be tied to. It carries its geometry, to come back as an icon. */
export function iconElementOf(shape: Shape): Record<string, unknown> & { customData: object } {
  const { icon, stroke, fill, flipX, flipY } = shape
  return {
    ...resizedAbout(shape, shape.width, pictureHeightOf(shape), { x: 0, y: 0 }),
    ...{ type: 'image', fileId: iconFileOf(shape), status: 'saved', crop: null },
    scale: [flipX ? -1 : 1, flipY ? -1 : 1],
    customData: { meshboardIcon: { icon, stroke, fill, flipX, flipY } },
  }
}

export function iconPictureOf(shape: Shape): Blob {
  const paths = ICON_FORM.figures({ ...shape, flipY: false }, { theme: 'light', scale: Infinity }).map(
    ({ trace, fill, stroke, strokeWidth }) =>
      `<path d="${pathData(trace)}" fill="${fill ?? 'none'}" stroke="${stroke ?? 'none'}" stroke-width="${strokeWidth}"/>`,
  )
  const [width, height] = [shape.width, pictureHeightOf(shape)]
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" stroke-linecap="round" stroke-linejoin="round">${paths.join('')}</svg>`
  return new Blob([svg], { type: 'image/svg+xml' })
}

const field = <Name extends keyof Shape>(name: Name): v.GenericSchema<Shape[Name]> =>
  v.custom((value) => value !== null && isValid(name, value))

const Marked = v.object({
  customData: v.object({
    meshboardIcon: v.object({
      icon: field('icon'),
      stroke: field('stroke'),
      fill: field('fill'),
      flipX: v.boolean(),
      flipY: v.boolean(),
    }),
  }),
})

/** The icon that an element once was, if it carries a sound one. */
export function iconIn(raw: unknown): ShapeInput | null {
  const { success, output } = v.safeParse(Marked, raw)
  return success ? { ...ICON_FORM.firstStyle, ...output.customData.meshboardIcon, type: 'icon' } : null
}
