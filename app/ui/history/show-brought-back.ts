import { unionOf } from '../../core/board/geometry/bounds'
import { t } from '../../core/language/translate'
import type { Editor } from '../../editor/editor'
import { toast } from '../kit/toasts'

/** Says that shapes are back, and shows where. */
export function showBroughtBack({ board, view }: Editor, ids: ReadonlySet<string>): void {
  const shapes = board.getMany(ids)
  const bounds = unionOf(shapes)
  if (bounds) view.reveal(bounds)
  toast(t('Brought back {count, plural, one {# shape} other {# shapes}}.', { count: shapes.length }), {
    tone: 'success',
  })
}
