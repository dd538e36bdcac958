import { servedVersion } from '../browser/offline/upgrade'
import { t } from '../core/language/translate'

const ASK_EVERY_MILLISECONDS = 5000

/** For a kiosk whose code could not be fetched. Nobody is there to reload it, so it does that when the server answers. */
export function reloadWhenServed(cause: unknown): never {
  async function ask(): Promise<void> {
    if ((await servedVersion()) === 'none') setTimeout(ask, ASK_EVERY_MILLISECONDS)
    else location.reload()
  }
  setTimeout(ask, ASK_EVERY_MILLISECONDS)
  throw new Error(t('The server cannot be reached. This screen starts by itself when it is back.'), { cause })
}
