import type { Point } from '../../core/board/geometry/point'
import { viewOnlyError } from '../../core/board/view-only'
import { holdsShapes, pasteShapes, pasteText } from '../../editor/actions/clipboard'
import type { Editor } from '../../editor/editor'
import { t } from '../../core/language/translate'
import { isForControl } from './modifiers'
import { screenOf } from './pointer-events'

/** Where the canvas hands on what it does not deal with itself. */
export interface Arrivals {
  onFiles(files: File[], at: Point): void
  /** True if the text was taken, and should not be pasted here. */
  onPasteText(text: string, at: Point): boolean
  onError(error: unknown): void
}

/** Cut, copy, paste and drop. These go through events, since `navigator.clipboard` is missing on plain http. */
export function listenToClipboard(editor: Editor, arrivals: Arrivals, signal: AbortSignal): void {
  const { commands, events, pointers, view, editable, tool } = editor
  let copied: string | null = null
  let copying: 'no' | 'by-key' | 'by-menu' = 'no'
  /** Where the context menu opened on screen. The pointer has left the canvas by the time Paste is chosen. */
  let menuAt: Point | null = null

  const pastePoint = (): Point => pointers.position.get() ?? view.center()

  function take(text: string, files: File[], at: Point): void {
    try {
      if (!editable.get()) throw viewOnlyError(editor.board)
      pointers.interrupt()
      tool.set('select')
      if (holdsShapes(text)) {
        if (!arrivals.onPasteText(text, at)) pasteShapes(editor, text, at)
      }
      // A spreadsheet puts a picture of its cells on the clipboard beside their text.
      else if (files.length > 0 && !text.includes('\t')) arrivals.onFiles(files, at)
      else if (!arrivals.onPasteText(text, at)) pasteText(editor, text, at)
    } catch (error) {
      arrivals.onError(error)
    }
  }

  function onCopy(event: ClipboardEvent): void {
    if (copying === 'no') {
      if (isForControl(event) || getSelection()?.toString()) return
      copying = 'by-key'
      const hasRun = commands.run(`edit.${event.type}`)
      copying = 'no'
      if (!hasRun) return
    }
    event.clipboardData?.setData('text/plain', copied ?? '')
    event.preventDefault()
  }

  function onTransfer(event: Event, data: DataTransfer | null, at: Point): void {
    if (!data || isForControl(event)) return
    event.preventDefault()
    take(data.getData('text/plain'), [...data.files], at)
  }

  const stopCopying = events.on('copy', (text) => {
    copied = text
    if (copying !== 'no') return
    copying = 'by-menu'
    document.execCommand('copy')
    copying = 'no'
  })
  const stopWatching = events.on('menu', (at) => (menuAt = at))
  const stopPasting = events.on('paste', () => {
    const at = menuAt ? view.toBoard(menuAt) : pastePoint()
    menuAt = null
    const reading = window.isSecureContext ? navigator.clipboard.readText() : Promise.reject(new Error())
    void reading
      .catch(() => copied)
      .then((text) => {
        if (text) take(text, [], at)
        else
          arrivals.onError(
            new Error(
              t('The browser does not let a menu read this from the clipboard. Paste with the keyboard.'),
            ),
          )
      })
  })
  signal.addEventListener('abort', () => [stopCopying, stopWatching, stopPasting].forEach((stop) => stop()))
  document.addEventListener('copy', onCopy, { signal })
  document.addEventListener('cut', onCopy, { signal })
  document.addEventListener('paste', (event) => onTransfer(event, event.clipboardData, pastePoint()), {
    signal,
  })
  document.addEventListener('dragover', (event) => event.preventDefault(), { signal })
  document.addEventListener(
    'drop',
    (event) => onTransfer(event, event.dataTransfer, view.toBoard(screenOf(event))),
    { signal },
  )
}
