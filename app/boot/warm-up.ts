// A small file of its own, which runs while the rest of the first load is still on its way. It has the browser do
// what is slow only the first time, while a phone's processor has nothing else to do.
import { nobleScheme } from '../../signaling/protocol/signature-scheme'
import { loadLanguage } from '../browser/language'

export const languageLoaded = loadLanguage()

/** A first load that is already on the device has started by then. */
const WAIT_MILLISECONDS = 50

const STEPS: (() => unknown)[] = [
  () => indexedDB.databases(),
  () => nobleScheme.publicKeyOf(new Uint8Array(32)),
  () => new Intl.NumberFormat(navigator.language),
]

for (const step of STEPS)
  setTimeout(async () => {
    try {
      if (!('meshboard' in window)) await step()
    } catch {
      // The app reports it when it does the same in earnest.
    }
  }, WAIT_MILLISECONDS)
