import type { ReadableAtom } from 'nanostores'
import { linksOf } from '../../core/access/address'
import { linkToPlace, placeIn, type Place } from '../../core/access/place'
import { kindOf } from '../../core/board/kinds'
import { t } from '../../core/language/translate'
import type { Sharing } from '../../core/sharing/sharing'
import type { Discussion } from '../comments/discussion'
import { copyText } from '../kit/copy-text'
import { toast } from '../kit/toasts'
import { fetchShareAddress } from '../sharing/share-address'

/** The link gives the rights of the address bar's: never the owner's. */
export async function copyLinkTo(sharing: Sharing, place: Place): Promise<void> {
  // The Share dialog says how the holding goes.
  sharing.share().catch(() => {})
  const { edit, view } = linksOf(sharing.access.get(), await fetchShareAddress())
  const link = linkToPlace(edit ?? view, place)
  function copy(): void {
    // Safari copies only within a click, and the address may have been slow to come.
    if (!copyText(link)) return void toast(link, { sticky: true, action: { label: t('Copy'), run: copy } })
    const message = edit
      ? t('Link copied. Anyone who has it can edit the whole board.')
      : t('Link copied. Anyone who has it can view the whole board.')
    toast(message, { tone: 'success' })
  }
  copy()
}

/** Shows a place as soon as the board has it, unless the person has begun to work by then. */
export function goToPlace(discussion: Discussion, place: Place, isSettled: ReadableAtom<boolean>): void {
  const { board, view, selection, pointers } = discussion.editor
  let dismiss: (() => void) | undefined

  function stop(): void {
    for (const one of stops) one()
  }

  function look(): void {
    const shape = board.get(place.shape)
    if (!shape) {
      if (!isSettled.get()) return
      dismiss ??= toast(
        board.stored(place.shape)
          ? t('What this link leads to has been deleted. You may find it under Recently deleted.')
          : t(
              'What this link leads to is not on the board. It was deleted, or has not reached this device yet.',
            ),
        { sticky: true },
      )
      return
    }
    stop()
    dismiss?.()
    if (pointers.isDragging) return
    view.jumpTo(view.fitting(shape))
    if (place.comment || kindOf(shape).isPin) discussion.open({ is: 'thread', ...place })
    else selection.set([shape])
  }

  const stops = [board.onChange((_, local) => (local ? stop() : look())), isSettled.listen(look)]
  look()
}

/** A link to a place on this very board moves the view, and opens no second tab. */
export function followLinksWithin(sharing: Sharing, go: (place: Place) => void): void {
  const keyOf = (link: string): string | undefined => /#([\w-]+)/.exec(link)?.[1]
  addEventListener('click', (event) => {
    const href = event.target instanceof Element && event.target.closest('a')?.href
    const place = href && placeIn(href)
    if (!place || event.ctrlKey || event.metaKey) return
    if (!Object.values(sharing.links()).some((link) => keyOf(link) === keyOf(href))) return
    event.preventDefault()
    go(place)
  })
}
