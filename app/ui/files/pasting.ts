import type { Point } from '../../core/board/geometry/point'
import type { Shape } from '../../core/board/shape'
import { holdsShapes, pasteText as pasteAsText } from '../../editor/actions/clipboard'
import type { Editor } from '../../editor/editor'
import { t } from '../../core/language/translate'
import { runTask, showError, toast } from '../kit/toasts'
import type { FilePorts } from './ports'
import { loadImporting, takeFiles } from './tasks'

/** The length of about 2,000 copied shapes. More are added in steps, as an import is. */
const MAX_PASTED_AT_ONCE = 600_000
const EXCALIDRAW_JSON = /^\s*\{\s*"type"\s*:\s*"excalidraw/
const SVG_SOURCE = /^\s*(<\?xml[^>]*>\s*)?<svg\s[^>]*xmlns=/

/** Every row copied from a spreadsheet has a tab between its cells. In code, some lines have none. */
function isCells(text: string): boolean {
  const rows = text.replace(/"[^"\t]*"/g, '"').split(/\r?\n/)
  return /\S\t/.test(text) && rows.every((row) => row === '' || row.includes('\t'))
}

/** The selected shape, if it is a lone text of several lines. */
export function selectedLines({ selection }: Pick<Editor, 'selection'>): Shape | undefined {
  const { shapes } = selection.now
  const shape = shapes.length === 1 ? shapes[0] : undefined
  return shape?.type === 'text' && !shape.locked && shape.text.trim().includes('\n') ? shape : undefined
}

export function splitIntoNotes(ports: FilePorts, id: string): void {
  loadImporting()
    .then((importing) => importing.splitIntoNotes(ports, id))
    .catch(showError)
}

/** Takes what was copied from Excalidraw or a spreadsheet, and offers to make notes of plain lines. */
export function pasteText(ports: FilePorts, text: string, at: Point): boolean {
  if (holdsShapes(text)) {
    if (text.length <= MAX_PASTED_AT_ONCE) return false
    void runTask(t('Importing…'), async (task) =>
      (await loadImporting()).pasteManyShapes(ports, text, at, task),
    )
  } else if (EXCALIDRAW_JSON.test(text) || SVG_SOURCE.test(text)) {
    void takeFiles(ports, [new File([text], t('Clipboard'))], { intent: 'add', at })
  } else if (isCells(text) || (ports.editor.keepPrivate.get() && text.trim())) {
    // During private writing, a text on the board would give away what was drafted elsewhere.
    const each = isCells(text) ? 'cell' : 'line'
    void runTask(t('Importing…'), async (task) =>
      (await loadImporting()).pasteNotes(ports, text, each, at, task),
    )
  } else if (text.trim().includes('\n')) {
    pasteAsText(ports.editor, text, at)
    const id = selectedLines(ports.editor)?.id
    const label = t('Make sticky notes')
    if (id) toast(t('Pasted as text.'), { action: { label, run: () => splitIntoNotes(ports, id) } })
  } else return false
  return true
}
