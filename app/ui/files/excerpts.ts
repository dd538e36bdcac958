import { boundsOfBox } from '../../core/board/geometry/bounds'
import { toCopy } from '../../editor/actions/add'
import type { Editor } from '../../editor/editor'
import type { Excerpt } from '../../core/files/export/request'

export type Scope = { readonly kind: 'board' | 'selection' } | { readonly kind: 'frame'; readonly id: string }

/** The selection if there is one, and otherwise the board. */
export function scopeInHand({ selection }: Pick<Editor, 'selection'>): Scope {
  const [first, ...others] = selection.now.shapes
  if (!first) return { kind: 'board' }
  return first.type === 'frame' && others.length === 0
    ? { kind: 'frame', id: first.id }
    : { kind: 'selection' }
}

export function excerptOf({ board, selection }: Pick<Editor, 'board' | 'selection'>, scope: Scope): Excerpt {
  const title = board.title.get()
  if (scope.kind === 'board') return { title, shapes: [...board.all()] }
  if (scope.kind !== 'frame') return { title, shapes: toCopy(board, selection.now.shapes) }
  const frame = board.get(scope.id)
  if (!frame) return { title, shapes: [] }
  const shapes = board.within(boundsOfBox(frame)).filter((shape) => shape === frame || shape.type !== 'frame')
  return { title: frame.text || title, shapes, frame }
}
