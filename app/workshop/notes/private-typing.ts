import type { Editor } from '../../editor/editor'
import { PAUSE_MILLISECONDS } from '../../editor/text-editing'

/** Gives what takes a private note's text as it is typed. Its first words undo together with the adding of it. */
export function typingInto(
  { board, clock }: Pick<Editor, 'board' | 'clock'>,
  id: string,
): (text: string) => void {
  let mergeKey: unknown = id
  let typedAt = Infinity
  return (text) => {
    if (clock.now() - typedAt > PAUSE_MILLISECONDS) mergeKey = Symbol()
    typedAt = clock.now()
    board.edit(() => board.privateNotes.change(id, { text }), { mergeKey, ignoresPause: true })
  }
}
