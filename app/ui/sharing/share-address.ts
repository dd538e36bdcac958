import * as v from 'valibot'

const ServerInfo = v.object({ shareUrl: v.nullable(v.pipe(v.string(), v.url(), v.regex(/^https?:/))) })
const PATIENCE_MILLISECONDS = 3000

/** Whether an address means "this computer" to whoever opens it. */
export function isLocalOnly(address: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname)
}

/** The best address for other people's links. It is asked for each time, since laptops change networks. */
export async function fetchShareAddress(): Promise<string> {
  try {
    const response = await fetch('server.json', { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) })
    return v.parse(ServerInfo, await response.json()).shareUrl ?? location.href
  } catch {
    // With the server away, this tab's own address is the only one known.
    return location.href
  }
}
