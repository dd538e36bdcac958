import { isEmptyDoc } from '../core/yjs/is-empty'
import type { WorkshopHost } from '../ui/chrome/workshop-host'
import { isGuestsPhone } from './guests-phone'
import { loadOnDemand } from '../ui/kit/on-demand'

const UNTOUCHED_MILLISECONDS = 10_000
const AFTER_PAINT_MILLISECONDS = 500
/** A guest's first note goes before what is only fetched ahead. */
const GUESTS_START_MILLISECONDS = 2000

async function startWorkshop(host: WorkshopHost): Promise<void> {
  const [workshop, joinCodes, notices] = await Promise.all([
    loadOnDemand(() => import('../ui/workshop/start')),
    loadOnDemand(() => import('../ui/join-code/start')),
    loadOnDemand(() => import('../ui/saving/notices')),
  ])
  notices?.startNotices(host)
  joinCodes?.startJoinCodes(host)
  workshop?.startWorkshop(host)
}

/** Starts what the first stroke does without: at once on a board that is in use, else when it comes to be. */
export function startLater(host: WorkshopHost, painted: Promise<void>, isKiosk: boolean): void {
  const { editor, stored, sharing } = host
  editor.commands.addLater(async () =>
    (await loadOnDemand(() => import('../ui/containers/start')))?.startContainerTools(editor),
  )
  let starting: Promise<void> | undefined
  const start = async (): Promise<unknown> => isKiosk || (starting ??= startWorkshop(host))
  editor.commands.addLater(async () => void (await start()))
  // A newcomer waits for the server anyway, and their board is then painted once, where the room is working.
  if (!stored.hasBoard) void start()
  let pacing: Promise<unknown> | undefined
  const pace = async (): Promise<unknown> =>
    isKiosk ||
    (pacing ??= loadOnDemand(() => import('./pacing')).then((loaded) =>
      loaded?.paceLargeChanges(editor.board, sharing),
    ))
  editor.commands.addLater(async () => void (await pace()))
  // The first change to a new board can be a large one.
  editor.events.on('equipped', pace)

  const inUse = new Promise<void>((resolve) => {
    if (!isEmptyDoc(stored.doc) || isKiosk) resolve()
    editor.tool.listen((id) => id === 'comment' && resolve())
    stored.doc.once('update', () => resolve())
    sharing.companions.listen(({ length }) => length > 0 && resolve())
    setTimeout(resolve, UNTOUCHED_MILLISECONDS)
  })
  const headStart = !isKiosk && isGuestsPhone(editor.board) ? GUESTS_START_MILLISECONDS : 0
  // Someone who lacks the board may be waiting for a browser that has it in the background.
  void Promise.all([painted, stored.hasBoard && inUse]).then(() => {
    const serve = (): unknown =>
      import('./visits').then((visits) => visits.serveOtherBoards(host), console.warn)
    setTimeout(serve, headStart + AFTER_PAINT_MILLISECONDS)
  })
  void Promise.all([painted, inUse]).then(() => {
    void start()
    setTimeout(() => editor.commands.complete(), headStart)
    // A failure is reported when one of its parts is asked for.
    const prepare = (): unknown =>
      import('./prepare-for-outage').then(
        ({ prepareForOutage }) => prepareForOutage(host, isKiosk),
        console.warn,
      )
    setTimeout(prepare, headStart + AFTER_PAINT_MILLISECONDS)
  })
}
