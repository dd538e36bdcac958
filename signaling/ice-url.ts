const ICE_URL =
  /^(?<scheme>stuns?|turns?):(?<login>[^:@\s]+:[^@\s]+@)?(?<host>\[[^\]]+\]|[\w-]+(\.[\w-]+)*\.?)(:(?<port>\d+))?(?<query>\?.*)?$/
const FORMS = 'Give stun:HOST:PORT, turn:HOST:PORT or turn:USER:PASSWORD@HOST:PORT.'

/**
 * What is wrong with a STUN or TURN address, if anything (RFC 7064 and 7065, with a login before an `@`). A browser
 * that is given one bad address refuses to make any connection.
 */
export function faultOfIceUrl(url: string): string | undefined {
  const { scheme, login, host, port, query } = ICE_URL.exec(url)?.groups ?? {}
  if (!scheme || !host || !URL.canParse(`http://${host}`)) return FORMS
  if (port && (Number(port) < 1 || Number(port) > 65_535)) return 'Give a port from 1 to 65535.'
  if (scheme.startsWith('stun')) {
    if (login) return 'A STUN address takes no user or password.'
    if (query) return `Leave out “${query}”: browsers refuse it in a STUN address.`
  }
  if (query && !/^\?transport=(udp|tcp)$/.test(query))
    return 'A TURN address may end only in ?transport=udp or ?transport=tcp.'
  return undefined
}
