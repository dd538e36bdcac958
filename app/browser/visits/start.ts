import { nanoid } from 'nanoid'
import { systemClock, type Cancel } from '../../../signaling/platform/clock'
import { PROTOCOL_VERSION } from '../../../signaling/protocol/limits'
import { standingOf, type Shown } from '../../core/visits/standing'
import { Election, type Ballot } from './election'
import type { OpenBoards } from './messages'
import { VisitingWorker } from './visiting-worker'

/** A tab from before an upgrade may be unable to visit, so it must not lead those from after it. */
const CHANNEL = `meshboard:2:visits:${PROTOCOL_VERSION}`

type TabMessage = Ballot | { readonly type: 'open'; readonly tab: string; readonly open: OpenBoards }

const shown = new Set<Shown>()
let sayWhatIsOpen: (() => void) | undefined

/** Has this tab take its part in the visits: it says which boards it has open, and makes the visits if it is chosen. */
export function startVisits(): void {
  if (sayWhatIsOpen) return
  const [tab, channel] = [nanoid(), new BroadcastChannel(CHANNEL)]
  let worker: VisitingWorker | undefined

  function say(boards: Iterable<Shown>): void {
    const open = new Map(Array.from(boards, (one) => [one.stored.record.get().id, standingOf(one)]))
    if (worker) worker.hear(tab, open)
    else channel.postMessage({ type: 'open', tab, open } satisfies TabMessage)
  }

  function post(ballot: Ballot): void {
    channel.postMessage(ballot)
    if (ballot.type === 'leading') say(shown)
  }

  const election: Election = new Election(tab, systemClock, post, (isLeading) => {
    worker?.stop()
    worker = isLeading ? new VisitingWorker(election) : undefined
  })
  channel.onmessage = ({ data }: MessageEvent<TabMessage>) => {
    if (data.type === 'open') return worker?.hear(data.tab, data.open)
    election.hear(data)
    if (data.type === 'leading') say(shown)
  }
  function leave(): void {
    election.leave()
    say([])
  }
  addEventListener('pagehide', leave)
  document.addEventListener('freeze', leave)
  addEventListener('pageshow', () => election.enter())
  document.addEventListener('resume', () => election.enter())
  sayWhatIsOpen = () => say(shown)
  election.enter()
}

/** Says that this tab keeps a board in step by itself, so that it is not visited. Gives the way to take that back. */
export function showAsOpen(opened: Shown): Cancel {
  shown.add(opened)
  startVisits()
  sayWhatIsOpen?.()
  // Other changes go with the leader's next beat. This one may be a newcomer who has found the room empty.
  const stopListening = opened.sharing.status.listen(
    ({ state }, before) => state !== before?.state && sayWhatIsOpen?.(),
  )
  return () => {
    stopListening()
    shown.delete(opened)
    sayWhatIsOpen?.()
  }
}
