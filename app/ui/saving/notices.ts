import { computed } from 'nanostores'
import { editsLeftBy, settleEdit, shapesMadeBy } from '../../core/board/cut-short'
import type { UnfinishedEdit } from '../../core/board/document/large-edits'
import { t } from '../../core/language/translate'
import type { WorkshopHost } from '../chrome/workshop-host'
import { show } from '../chrome/slots'
import { toast } from '../kit/toasts'
import CutShortNotice from './CutShortNotice.svelte'

/** An edit that another tab is still making moves on sooner than this. */
const STILL_MILLISECONDS = 2000

function tellOfBin({ stored }: WorkshopHost): void {
  let dismiss: (() => void) | undefined
  computed(stored.record, ({ binnedAt }) => binnedAt !== null).subscribe((isBinned) => {
    dismiss?.()
    const action = { label: t('Put back'), run: () => stored.putBack() }
    if (isBinned) dismiss = toast(t('This board is in the bin.'), { sticky: true, action })
  })
}

function tellOfRollBacks({ editor, stored, sharing }: WorkshopHost): void {
  stored.versionKept.subscribe((version) => {
    const by = version?.reason === 'restore' && editor.board.largeEdits.lastRollBack()
    if (!by || sharing.subject.startsWith(by.device)) return
    toast(
      t('{name} restored an earlier version. The board as it was just before is in your History.', {
        name: by.name || t('Someone'),
      }),
      { sticky: true, action: { label: t('History'), run: () => editor.commands.run('history') } },
    )
  })
}

function tellOfCutShortEdits({ editor, sharing }: WorkshopHost): void {
  const { board } = editor
  let hide: (() => void) | undefined
  let timer: number | undefined

  function tell(unfinished: UnfinishedEdit | undefined): void {
    if (!unfinished) return
    hide = show('notices', CutShortNotice, {
      editor,
      unfinished,
      hasMadeShapes: shapesMadeBy(board, unfinished).length > 0,
      onchoose: (choice) => settleEdit(board, unfinished, choice),
    })
  }

  function lookSoon(): void {
    hide?.()
    clearTimeout(timer)
    timer = window.setTimeout(() => tell(editsLeftBy(board, sharing.subject)[0]), STILL_MILLISECONDS)
  }

  board.largeEdits.map.observe(lookSoon)
  lookSoon()
}

/** Tells of what has become of a board that its drawing does not show. */
export function startNotices(host: WorkshopHost): void {
  tellOfBin(host)
  tellOfRollBacks(host)
  tellOfCutShortEdits(host)
}
