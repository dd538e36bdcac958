import { encloses, expand } from '../../board/geometry/bounds'
import { kindOf } from '../../board/kinds'
import { extentOf } from '../../board/placement'
import type { Shape } from '../../board/shape'
import { carrying } from '../carried-shapes'
import type { Job } from '../job'
import type { writeMeshboard } from '../meshboard'
import { tally, type Notices } from '../notices'
import { DEFAULT_LOOK, type Contents } from './request'
import { sheetOf } from './sheets'

type WritePng = (
  contents: Contents,
  look: typeof DEFAULT_LOOK,
  job: Job,
  notices: Notices,
) => Blob | Promise<Blob>

/** A cropped picture as a picture of just the part that shows. */
async function cropped(shape: Shape, contents: Contents, png: WritePng, job: Job): Promise<Blob> {
  const { crop, image, width } = shape
  const upright = { ...shape, angle: 0, flipX: false, flipY: false, opacity: 1 }
  const scale = ((image?.width ?? width) * (crop?.width ?? 1)) / width
  const frame = { ...upright, id: '' }
  return png(
    { ...contents, shapes: [upright], frame },
    { ...DEFAULT_LOOK, scale, transparent: true },
    job,
    {},
  )
}

/** A picture that opens again as shapes. It carries what it shows, and nothing else. */
export async function madeEditable(
  picture: Blob,
  format: 'png' | 'svg',
  { contents, png, meshboard }: { contents: Contents; png: WritePng; meshboard: typeof writeMeshboard },
  job: Job,
  notices: Notices,
): Promise<Blob> {
  const sheet = expand(sheetOf(contents).bounds, 1)
  const shapes: Shape[] = []
  const pictures = new Map<string, Blob>()
  for (const shape of contents.shapes) {
    const { image, crop, clip, text, label, opacity } = shape
    if (kindOf(shape).isPin || opacity === 0 || (text && !label)) continue
    if ((clip && !encloses(expand(clip, 1), extentOf(shape))) || !encloses(sheet, extentOf(shape))) {
      tally(notices, 'cutOff')
      continue
    }
    const whole = image && contents.pictures.get(image.blob)
    const blob = crop ? `cropped-${shapes.length}` : image?.blob
    if (whole && blob) pictures.set(blob, crop ? await cropped(shape, contents, png, job) : whole)
    const shown =
      image && blob ? { image: { blob, width: image.width, height: image.height }, crop: null } : {}
    shapes.push({ ...shape, ...shown, comments: [], votes: 0, foreign: null })
  }
  return carrying(picture, format, await meshboard({ title: '', shapes, pictures }, job))
}
