import { isEmptyDoc } from '../core/yjs/is-empty'
import type { WorkshopHost } from '../ui/chrome/workshop-host'
import { loadOnDemand } from '../ui/kit/on-demand'

const UNTOUCHED_MILLISECONDS = 10_000
const AFTER_PAINT_MILLISECONDS = 500

/** Starts what the first stroke does without: at once on a board that is in use, else when it comes to be. */
export function startLater(host: WorkshopHost, painted: Promise<void>, isKiosk: boolean): void {
  const { editor, stored, sharing } = host
  editor.commands.addLater(async () =>
    (await loadOnDemand(() => import('../ui/containers/start')))?.startContainerTools(editor),
  )
  if (!isKiosk) {
    editor.commands.addLater(async () =>
      (await loadOnDemand(() => import('./pacing')))?.paceLargeChanges(editor.board, sharing),
    )
    editor.commands.addLater(async () => {
      const [workshop, joinCodes, notices] = await Promise.all([
        loadOnDemand(() => import('../ui/workshop/start')),
        loadOnDemand(() => import('../ui/join-code/start')),
        loadOnDemand(() => import('../ui/saving/notices')),
      ])
      notices?.startNotices(host)
      joinCodes?.startJoinCodes(host)
      workshop?.startWorkshop(host)
    })
  }

  const inUse = new Promise<void>((resolve) => {
    if (!isEmptyDoc(stored.doc) || isKiosk) resolve()
    editor.tool.listen((id) => id === 'comment' && resolve())
    stored.doc.once('update', () => resolve())
    sharing.companions.listen(({ length }) => length > 0 && resolve())
    setTimeout(resolve, UNTOUCHED_MILLISECONDS)
  })
  // Someone who lacks the board may be waiting for a browser that has it in the background.
  void Promise.all([painted, stored.hasBoard && inUse]).then(() => {
    const serve = (): unknown =>
      import('./visits').then((visits) => visits.serveOtherBoards(host), console.warn)
    setTimeout(serve, AFTER_PAINT_MILLISECONDS)
  })
  void Promise.all([painted, inUse]).then(() => {
    void editor.commands.complete()
    // A failure is reported when one of its parts is asked for.
    const prepare = (): unknown =>
      import('./prepare-for-outage').then(
        ({ prepareForOutage }) => prepareForOutage(host, isKiosk),
        console.warn,
      )
    setTimeout(prepare, AFTER_PAINT_MILLISECONDS)
  })
}
