import type { Point } from '../../core/board/geometry/point'
import type { FormattedText } from '../../core/board/text/paragraphs'
import { isMermaid } from '../../core/files/diagrams/mermaid/source'
import type { Transfer } from '../../core/files/import/transfer'
import { pasteShapes, pasteText } from '../../editor/actions/clipboard'
import { holdsShapes } from '../../editor/actions/copied-shapes'
import { t } from '../../core/language/translate'
import { runTask, showError, toast } from '../kit/toasts'
import { selectedLines, splitIntoNotes } from './lines'
import type { FilePorts } from './ports'
import { takeFiles, unfetched } from './tasks'
import type * as Transfers from './transfers'

const loadTransfers = (): Promise<typeof Transfers> => import('./transfers').catch(unfetched)

/** The length of about 2,000 copied shapes. More are added in steps, as an import is. */
const MAX_PASTED_AT_ONCE = 600_000
const EXCALIDRAW_JSON = /^\s*\{\s*"type"\s*:\s*"excalidraw/
const SVG_SOURCE = /^\s*(<\?xml[^>]*>\s*)?<svg\s[^>]*xmlns=/

/** Dashes and numbers alone do not count, since a line can start with a sign or a date. */
const mayBeFormatted = ({ text, html }: Transfer): boolean =>
  /\*\*|`|\]\(|\$[^\s\d]|^#+ |^- \[[ x]\]/m.test(text) ||
  (/<(b|strong|i|em|u|s|a|h\d|li|pre|code)[ >]|font-weight: ?(bold|700)/.test(html) &&
    !html.includes('<table'))

/** Pastes words as one text, and offers to make notes of its lines. */
function pasteLines(ports: FilePorts, text: string, at: Point, formatted?: FormattedText): void {
  pasteText(ports.editor, text, at, formatted)
  const id = text.trim() ? selectedLines(ports.editor)?.id : undefined
  const label = t('Make sticky notes')
  if (id) toast(t('Pasted as text.'), { action: { label, run: () => splitIntoNotes(ports, id) } })
}

/** Takes whatever is pasted or dropped on the board. */
export function receive(ports: FilePorts, given: Transfer, at: Point): void {
  // Cells and branches are copied for other programs too, with the shapes themselves in the HTML.
  const transfer = { ...given, text: /data-meshboard="(meshboard[^"]+)"/.exec(given.html)?.[1] ?? given.text }
  const { shapes } = ports.editor.selection.now
  if (shapes.length === 0 || shapes.some(({ slot }) => !slot)) return addToBoard(ports, transfer, at)
  loadTransfers()
    .then(({ pasteIntoTable }) => pasteIntoTable(ports.editor, transfer) || addToBoard(ports, transfer, at))
    .catch(showError)
}

function addToBoard(ports: FilePorts, transfer: Transfer, at: Point): void {
  const { text, files } = transfer
  const canBeText =
    files.length === 0 && text.trim() !== '' && ports.editor.board.privateNotes.taking === null
  if (holdsShapes(text)) {
    if (text.length <= MAX_PASTED_AT_ONCE) pasteShapes(ports.editor, text, at)
    else
      void runTask(t('Importing…'), async (task) =>
        (await loadTransfers()).pasteManyShapes(ports, text, at, task),
      )
  } else if (EXCALIDRAW_JSON.test(text) || SVG_SOURCE.test(text)) {
    void takeFiles(ports, [new File([text], t('Clipboard'))], { intent: 'add', at })
  } else if (canBeText && !/[\t\r\n]/.test(text) && !mayBeFormatted(transfer) && !isMermaid(text))
    pasteText(ports.editor, text, at)
  else {
    void runTask(t('Importing…'), async (task) => {
      // Words can be pasted even when the server is away.
      const transfers = await loadTransfers().catch((error) => (canBeText ? null : Promise.reject(error)))
      const words = transfers ? await transfers.takeTransfer(ports, transfer, at, task) : text
      const reader =
        words && mayBeFormatted(transfer) ? await import('../text/pasting').catch(() => null) : null
      if (words) pasteLines(ports, words, at, await reader?.formattedWordsIn(transfer))
    })
  }
}
