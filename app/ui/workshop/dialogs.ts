import type { Shape } from '../../core/board/shape'
import type { Editor } from '../../editor/editor'

/** Shows a shape at a size that can be read. */
export function goTo({ view, selection }: Pick<Editor, 'view' | 'selection'>, shape: Shape): void {
  view.jumpTo(view.fitting(shape))
  selection.set([shape])
}
