import { computed } from 'nanostores'
import type { Editor } from '../../editor/editor'
import type { Slides } from '../../workshop/presenting/slides'
import { chromeMode } from '../chrome/panels'
import { isTouch } from '../kit/media'
import { listenForSlideControls } from './slide-controls'

/** Puts the other controls away while this person presents. */
export function watchSlideMode(editor: Editor, slides: Slides): void {
  let leave: (() => void) | undefined

  function enter(): () => void {
    const [mode, tool, presenting] = [chromeMode.get(), editor.tool.get(), new AbortController()]
    chromeMode.set('slides')
    editor.text.finish()
    editor.selection.clear()
    editor.tool.set(isTouch.get() ? 'hand' : 'laser')
    listenForSlideControls(slides, editor, presenting.signal)
    return () => {
      presenting.abort()
      chromeMode.set(mode)
      if (editor.editable.get()) editor.tool.set(tool)
      if (document.fullscreenElement) void document.exitFullscreen()
    }
  }

  computed(slides.current, Boolean).subscribe((isPresenting) => {
    leave?.()
    leave = isPresenting ? enter() : undefined
  })
}
