import { CODE_DIGITS } from '../../../signaling/protocol/join-code'

export const spaced = (code: string): string => `${code.slice(0, 3)} ${code.slice(3)}`

/** Null unless it is a whole code. Spaces, dashes and the wide digits of Japanese and Chinese keyboards are fine. */
export function codeIn(typed: string): string | null {
  const digits = typed.normalize('NFKC').replace(/[\s.\p{Pd}]/gu, '')
  return /^\d+$/.test(digits) && digits.length === CODE_DIGITS ? digits : null
}

/** A page's address, as short as it can be typed. A browser takes a bare name with a port for plain http. */
export function typedAddress(appAddress: string, page = 'join'): string {
  const { protocol, host, port, pathname } = new URL(page, appAddress)
  return `${protocol === 'https:' && port ? 'https://' : ''}${host}${pathname}`
}
