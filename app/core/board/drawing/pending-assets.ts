import { createNanoEvents, type Unsubscribe } from 'nanoevents'

/** Fonts and the hand-drawn look are fetched when a shape first needs them. It is drawn plainly until then. */
const awaited = new Set<Promise<void>>()
const events = createNanoEvents<{ arrival: () => void }>()

/** `request` resolves to whether anything new has come. */
export function expectAsset(request: Promise<boolean>): void {
  const settled = request
    .then((isNew) => (isNew ? events.emit('arrival') : undefined))
    .finally(() => awaited.delete(settled))
  awaited.add(settled)
}

export const onAssetLoaded = (listener: () => void): Unsubscribe => events.on('arrival', listener)

/** Resolves when all that shapes have asked for so far has arrived or failed. */
export async function whenAssetsLoaded(): Promise<void> {
  while (awaited.size > 0) await Promise.all(awaited)
}
