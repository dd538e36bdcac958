import { entryScript } from './upgrade'

/** Has the service worker keep this version of the app. Only a secure context has one. */
export async function installForOfflineStart(): Promise<void> {
  if (!('serviceWorker' in navigator) || import.meta.env.DEV) return
  try {
    await navigator.serviceWorker.register('sw.js')
    const { active } = await navigator.serviceWorker.ready
    active?.postMessage(entryScript().src)
  } catch (error) {
    // The server is away, or the browser refuses, as it does for a certificate that it does not trust.
    console.warn(error)
  }
}
