import type { WorkshopHost } from '../ui/chrome/workshop-host'
import { loadOnDemand } from '../ui/kit/on-demand'

async function start(host: WorkshopHost): Promise<void> {
  const parts = import.meta.glob<Record<string, (host: WorkshopHost) => unknown>>(
    '../ui/{door,leading,working}/start.ts',
  )
  const loaded = await loadOnDemand(() => Promise.all(Object.values(parts).map((load) => load())))
  for (const { startDoor, startLeading, startWorking } of loaded ?? [])
    await (startDoor ?? startLeading ?? startWorking)?.(host)
}

/** A new board with nobody else on it does without the workshop's code until a menu asks for its commands. */
export function startWorkshopWhenNeeded(host: WorkshopHost, painted: Promise<void>): void {
  const { editor, stored, sharing } = host
  editor.commands.addLater(() => start(host))
  const startNow = (): void => void editor.commands.complete()
  void painted.then(() => {
    if (stored.doc.store.clients.size > 0) return startNow()
    stored.doc.once('update', startNow)
    sharing.companions.subscribe(({ length }) => length > 0 && startNow())
  })
}
