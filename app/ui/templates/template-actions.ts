import { unionOf } from '../../core/board/geometry/bounds'
import { isNote } from '../../core/board/kinds'
import type { NamedInput, Shape } from '../../core/board/shape'
import { isChartPart } from '../../core/board/voting/spec'
import { looseDrawing } from '../../core/files/drawing'
import { addDrawings } from '../../core/files/import/add-drawings'
import { inTurn } from '../../core/files/import/importing'
import type { Job } from '../../core/files/job'
import type { IconSource } from '../../core/icons/catalogue'
import { artFromSvg } from '../../core/icons/from-svg'
import { t } from '../../core/language/translate'
import { builtInTemplates, type Template } from '../../workshop/templates/built-in'
import type { TemplateIcon } from '../../workshop/templates/icon-names'
import { placedTemplate } from '../../workshop/templates/placing'
import { loadWords } from '../../workshop/templates/words'
import type { FilePorts } from '../files/ports'
import { runTask, toast } from '../kit/toasts'
import { picturesFrom, type Library } from '../shapes/library-actions'
import { hashesIn, itemFrom } from '../shapes/saved-shapes'

/** The build writes it in. */
declare const TEMPLATE_ICONS: Readonly<Record<TemplateIcon, IconSource>>

const icons = TEMPLATE_ICONS

export const loadTemplates = async (): Promise<Template[]> =>
  builtInTemplates(await loadWords(), (name) => artFromSvg(name, icons[name]))

export type ReadTemplate = (
  job: Job,
) => Promise<{ shapes: readonly NamedInput[]; pictures?: ReadonlyMap<string, Blob> }>

/** Adds a template as one undo step, and shows it. */
export async function addTemplate(
  { editor, pictures: { put } }: FilePorts,
  read: ReadTemplate,
): Promise<void> {
  const { board, view } = editor
  await runTask(t('Importing…'), async (job) => {
    const { shapes, pictures } = await read(job)
    await inTurn(board, async () => {
      const copies = placedTemplate(editor, shapes)
      await addDrawings([{ ...looseDrawing(copies, pictures), source: 'meshboard' }], { board, put }, job)
      view.glideTo(view.fitting(unionOf(board.getMany(copies.map(({ id }) => id)))))
      // Bare ruled paper is for the pen.
      if (shapes.length > 1) editor.tool.set('select')
    })
  })
}

/** The charts of polls stay behind, as votes do. */
export const forTemplate = (shapes: readonly Shape[], keepsNotes: boolean): Shape[] =>
  shapes.filter((shape) => !isChartPart(shape) && (keepsNotes || !isNote(shape)))

/** Gives true once it is saved. */
export function saveTemplate(
  { pictures }: FilePorts,
  library: Library,
  { name, shapes }: Template,
): Promise<boolean | undefined> {
  return runTask(t('Saving…'), async (job) => {
    const saved = itemFrom(name, shapes, await picturesFrom(hashesIn(shapes), pictures.get, job))
    await library.items.put(`template-${saved.id}`, { ...saved.item, isTemplate: true }, saved.pictures)
    toast(t('Saved in {library}.', { library: library.name() }), { tone: 'success' })
    return true
  })
}
