import { createHmac } from 'node:crypto'

/** Credentials change this often, and outlast two more changes: 40 to 60 minutes from when they are given. */
const PERIOD_SECONDS = 20 * 60

export const needsCredentials = (url: string): boolean => url.startsWith('turn') && !url.includes('@')

/**
 * Gives each TURN address that has no password a short-lived one, as coturn's `use-auth-secret` expects:
 * the user name is the time of expiry, and the password is its HMAC.
 */
export function withCredentials(urls: readonly string[], secret = '', now = Date.now()): string[] {
  return urls.map((url) => {
    if (!needsCredentials(url)) return url
    const user = String((Math.floor(now / 1000 / PERIOD_SECONDS) + 3) * PERIOD_SECONDS)
    const password = createHmac('sha1', secret).update(user).digest('base64')
    return url.replace(':', `:${user}:${password}@`)
  })
}
