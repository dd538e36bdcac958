import type { ReadableAtom } from 'nanostores'

const PATIENCE_MILLISECONDS = 5000

/** The script that this page started from. Its name holds a hash of the whole app. */
export const entryScript = (): HTMLScriptElement =>
  document.querySelector('script[type=module][src]') as HTMLScriptElement

/** What a reload would bring just now. */
export async function servedVersion(): Promise<'this' | 'another' | 'none'> {
  try {
    const response = await fetch('./', {
      cache: 'no-store',
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    })
    const page = await response.text()
    // A proxy or a hotel's Wi-Fi may answer in the server's place.
    if (!response.ok || !page.includes('<title>Meshboard</title>')) return 'none'
    return page.includes(entryScript().getAttribute('src') ?? '') ? 'this' : 'another'
  } catch {
    return 'none'
  }
}

/** Looks each time that `isTime` turns true. An upgrade restarts the server, so its return is such a time. */
export function watchForUpgrade(isTime: ReadableAtom<boolean>, onUpgrade: () => void): void {
  async function look(): Promise<void> {
    if ((await servedVersion()) === 'another') onUpgrade()
  }
  isTime.subscribe((isNow) => void (isNow && look()))
}
