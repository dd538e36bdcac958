import type { Point } from '../../core/board/geometry/point'
import { isOnlyFiles, type Transfer } from '../../core/files/import/transfer'
import { t } from '../../core/language/translate'
import { holdsShapes, readShapes } from '../../editor/actions/copied-shapes'
import type { Editor } from '../../editor/editor'
import { copyText } from '../kit/copy-text'
import { isForControl } from './modifiers'
import { screenOf } from './pointer-events'

/** Where the canvas hands on what it does not deal with itself. */
export interface Arrivals {
  onTransfer(transfer: Transfer, at: Point): void
  onError(error: unknown): void
}

function transferOf(data: DataTransfer): Transfer {
  return { text: data.getData('text/plain'), html: data.getData('text/html'), files: [...data.files] }
}

/** What a menu can read. It rejects on plain http, and where the person does not allow it. */
async function readSystemClipboard(): Promise<Transfer> {
  const [item] = await navigator.clipboard.read()
  const get = async (type: string): Promise<Blob | undefined> =>
    item?.types.includes(type) ? item.getType(type) : undefined
  const [text, html, picture] = await Promise.all(['text/plain', 'text/html', 'image/png'].map(get))
  return {
    text: (await text?.text()) ?? '',
    html: (await html?.text()) ?? '',
    files: picture ? [new File([picture], t('Clipboard'))] : [],
  }
}

/** Cut, copy, paste and drop. These go through events, since `navigator.clipboard` is missing on plain http. */
export function listenToClipboard(editor: Editor, arrivals: Arrivals, signal: AbortSignal): void {
  const { commands, events, pointers, view, tool } = editor
  let copied = { text: '', html: '' }
  let isCopyingByKey = false
  /** Where the context menu opened on screen. The pointer has left the canvas by the time Paste is chosen. */
  let menuAt: Point | null = null

  const pastePoint = (): Point => pointers.position.get() ?? view.center()

  function take(transfer: Transfer, at: Point): void {
    editor.board.requireEditable()
    pointers.interrupt()
    tool.set('select')
    arrivals.onTransfer(transfer, at)
  }

  /** A field holds only words. Copied shapes give theirs, and anything else ends typing on the board to land there. */
  function takeWhileTyping(event: Event, transfer: Transfer, at: Point): void {
    const isShapes = holdsShapes(transfer.text)
    const isField = event.target instanceof Element && event.target.closest('input, textarea, [data-typing]')
    if (!isField || (!isShapes && !isOnlyFiles(transfer))) return
    event.preventDefault()
    const words = isShapes ? readShapes(transfer.text).flatMap(({ text }) => text || []) : []
    // Unlike setting the field's value, this keeps its own undo and tells its listeners.
    if (words.length > 0) document.execCommand('insertText', false, words.join('\n'))
    else if (editor.text.current.get()) {
      editor.text.finish()
      take(transfer, at)
    } else throw new Error(t('Only text fits here. Put pictures, files and shapes on the board itself.'))
  }

  function onTransfer(event: Event, data: DataTransfer | null, at: Point): void {
    if (!data) return
    try {
      if (isForControl(event)) return takeWhileTyping(event, transferOf(data), at)
      event.preventDefault()
      take(transferOf(data), at)
    } catch (error) {
      arrivals.onError(error)
    }
  }

  function onCopyKey(event: ClipboardEvent): void {
    if (isForControl(event) || getSelection()?.toString()) return
    isCopyingByKey = true
    const hasRun = commands.run(`edit.${event.type}`)
    isCopyingByKey = false
    if (!hasRun) return
    event.clipboardData?.setData('text/plain', copied.text)
    if (copied.html) event.clipboardData?.setData('text/html', copied.html)
    event.preventDefault()
  }

  async function pasteFromMenu(): Promise<void> {
    const at = menuAt ? view.toBoard(menuAt) : pastePoint()
    menuAt = null
    const transfer = await readSystemClipboard().catch(() => ({ ...copied, files: [] }))
    if (!transfer.text && transfer.files.length === 0)
      throw new Error(
        t('The browser does not let a menu read this from the clipboard. Paste with the keyboard.'),
      )
    take(transfer, at)
  }

  const stops = [
    events.on('copy', (text, onRefused, html = '') => {
      copied = { text, html }
      if (isCopyingByKey || copyText(text, html)) return
      onRefused?.()
      arrivals.onError(
        new Error(
          t('The browser does not let a menu copy, so nothing has changed. Cut or copy with the keyboard.'),
        ),
      )
    }),
    events.on('menu', (at) => (menuAt = at)),
    events.on('paste', () => void pasteFromMenu().catch(arrivals.onError)),
  ]
  signal.addEventListener('abort', () => stops.forEach((stop) => stop()))
  document.addEventListener('copy', onCopyKey, { signal })
  document.addEventListener('cut', onCopyKey, { signal })
  // Ahead of the text editor, which takes whatever is left to it.
  document.addEventListener('paste', (event) => onTransfer(event, event.clipboardData, pastePoint()), {
    capture: true,
    signal,
  })
  document.addEventListener('dragover', (event) => event.preventDefault(), { signal })
  document.addEventListener(
    'drop',
    (event) => onTransfer(event, event.dataTransfer, view.toBoard(screenOf(event))),
    { signal },
  )
}
