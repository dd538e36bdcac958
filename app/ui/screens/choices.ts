import { browserStore } from '../../browser/storage/store'
import { Board } from '../../core/board/board'
import { framesInOrder } from '../../core/board/frame-order'
import { language, t } from '../../core/language/translate'
import { ScreenList, type TeamScreen } from '../../core/screens/screen-list'
import { withBoardDatabase } from '../../core/storage/board-database'
import { unmeasured } from '../../core/board/text/fonts'
import { findBoard } from '../../core/storage/library/library'
import { readDocument } from '../../core/storage/log/update-log'
import type { Team } from '../../core/teams/team'
import { titleOf } from '../home/wording'

export interface Choice {
  readonly id: string
  readonly name: string
}

export function byName<Item extends Choice>(items: readonly Item[]): Item[] {
  const { compare } = new Intl.Collator(language(), { numeric: true })
  return items.toSorted((a, b) => compare(a.name, b.name))
}

export const boardsOf = ({ list }: Team): Choice[] =>
  byName(list.all().map(({ id }) => ({ id, name: titleOf(list.labels.get(id) ?? { title: '' }) })))

export const screensOf = (team: Team): TeamScreen[] =>
  byName(new ScreenList(team).all().filter(({ isRemoved }) => !isRemoved))

/** The frames of this device's copy of a board. */
export async function framesIn(room: string): Promise<Choice[]> {
  const record = await findBoard(browserStore, room)
  if (!record) return []
  const doc = await withBoardDatabase(browserStore, record.id, readDocument)
  const frames = framesInOrder(new Board(doc, { measure: unmeasured, readOnly: true }))
  return frames.map(({ id, text }, index) => ({ id, name: `${index + 1}. ${text || t('Frame')}` }))
}
