import Link from '@lucide/svelte/icons/link'
import BellDot from '@lucide/svelte/icons/bell-dot'
import { atom, computed } from 'nanostores'
import { placeIn, type Place } from '../../core/access/place'
import { readSeen, writeSeen } from '../../core/changes/seen'
import { t } from '../../core/language/translate'
import { isShared as isSharedBoard } from '../../core/storage/library/library'
import type { Activities } from '../../workshop/activities'
import { liveChanges } from '../../workshop/changes/company'
import { rivalriesOn } from '../../workshop/changes/rivalries'
import { Unseen } from '../../workshop/changes/unseen'
import { commentedOn } from '../../workshop/comments/commented-on'
import { openPanel } from '../chrome/side-panel'
import { show } from '../chrome/slots'
import type { WorkshopHost } from '../chrome/workshop-host'
import { addIcons } from '../commands/icons'
import { startComments } from '../comments/start'
import { profile } from '../sharing/profile'
import ChangesNotice from './ChangesNotice.svelte'
import LastChange from './LastChange.svelte'
import NameNotice from './NameNotice.svelte'
import { createNaming, type Naming } from './naming'
import { isOnScreen } from './on-screen'
import { copyLinkTo, followLinksWithin, goToPlace } from './places'
import { isReviewing } from './summary'
import WordingPins from './WordingPins.svelte'

/** Starts all that tells a person what others have done and said: changes, comments and links to places. */
export function startChanges(host: WorkshopHost, { marked, drafts }: Activities): Naming {
  const { editor, stored, sharing } = host
  const { board, selection, clock } = editor
  const { status, companions, subject } = sharing
  const isSettled = computed(
    status,
    ({ hasBoard, state, download }) =>
      hasBoard && download === null && (state === 'SYNCED' || state === 'DISCONNECTED'),
  )
  const isShared = computed(stored.record, isSharedBoard)
  const unseen = new Unseen(board, {
    clock,
    me: computed(profile, ({ name }) => ({ device: subject, name })),
    isOnScreen,
    isSettled,
    isLive: liveChanges(companions, () => status.get().state === 'SYNCED', clock),
    read: () => readSeen(stored.store, stored.record.get()),
    write: (seen) => writeSeen(stored.store, stored.record.get().id, seen),
  })
  addEventListener('pagehide', unseen.keep)

  const rivalries = rivalriesOn(board)
  const naming = createNaming(board, subject, isShared)
  const copyLink = (place: Place): void => void copyLinkTo(sharing, place)
  const first = atom<string | undefined>()

  function review(shape?: string): void {
    first.set(shape)
    // What an open list shows counts as seen, so a new one would be empty.
    if (isReviewing.get()) return
    void openPanel(() => import('./ChangesPanel.svelte'), { editor, stored, unseen, rivalries, first })
  }

  addIcons({ changes: BellDot, 'selection.copyLink': Link })
  editor.commands.add([
    {
      id: 'changes',
      section: 'board',
      label: () => t('What changed'),
      forViewers: true,
      run: () => review(),
    },
    {
      id: 'selection.copyLink',
      section: 'edit',
      label: () => t('Copy link to this'),
      forViewers: true,
      enabled: () => !sharing.isOut.get() && selection.unitsOf(selection.now.shapes).length === 1,
      run: () => copyLink({ shape: commentedOn(editor).id }),
    },
  ])
  show('notices', ChangesNotice, { unseen, rivalries, isGuest: board.isGuest, onreview: review })
  show('notices', NameNotice, { editor, naming })
  show('canvas', WordingPins, { editor, rivalries, onchoose: review })
  show('canvas', LastChange, { editor, unseen, isShared })

  const discussion = startComments({ editor, marked, drafts, unseen, naming, copyLink }, sharing)
  const go = (place: Place): void => goToPlace(discussion, place, isSettled)
  followLinksWithin(sharing, go)
  const linked = placeIn(`#${host.fragment}`)
  if (linked) go(linked)
  return naming
}
