import { map, type MapStore, type ReadableAtom } from 'nanostores'
import type { Point } from '../core/board/geometry/point'
import { NOTE_SIZE } from '../core/board/kinds/note'
import type { Shape } from '../core/board/shape'
import { newShape } from '../editor/actions/add'
import type { Editor } from '../editor/editor'
import { markedShapes } from './marked-shapes'
import { NotePlacer } from './notes/note-placer'
import { PrivateWriting } from './notes/private-writing'
import { Voting } from './voting/voting'

/** All that a room does with its notes. */
export interface Activities {
  readonly writing: PrivateWriting
  readonly voting: Voting
  readonly marked: ReadableAtom<readonly Shape[]>
  /** The quick note and the comments that have been typed and not yet sent. */
  readonly drafts: MapStore<Record<string, string | undefined>>
  /** Puts a note in a free place: in a frame, or else near the middle of the view. */
  sendNote(text: string, fill: string, frame: string | null): void
}

export function createActivities(
  editor: Editor,
  subject: string,
  isSaved: ReadableAtom<boolean>,
): Activities {
  const { board, view, clock } = editor
  const placer = new NotePlacer(board, clock)
  const writing = new PrivateWriting(editor, placer, isSaved)
  const middle = ({ x, y }: Point): Point => ({ x: x - NOTE_SIZE / 2, y: y - NOTE_SIZE / 2 })
  return {
    writing,
    voting: new Voting(board, subject, () => view.center()),
    marked: markedShapes(board),
    drafts: map({}),
    sendNote(text, fill, frame) {
      const near = frame === null ? middle(view.center()) : null
      placer.add({ ...newShape(editor, 'note'), text, fill }, { frame, near })
    },
  }
}
