import { isFrame } from '../../core/board/kinds'
import type { Editor } from '../../editor/editor'

export type Scope = { readonly kind: 'board' | 'selection' } | { readonly kind: 'frame'; readonly id: string }

/** The selection if there is one, and otherwise the board. */
export function scopeInHand({ selection }: Pick<Editor, 'selection'>): Scope {
  const [first, ...others] = selection.now.shapes
  if (!first) return { kind: 'board' }
  return isFrame(first) && others.length === 0 ? { kind: 'frame', id: first.id } : { kind: 'selection' }
}
