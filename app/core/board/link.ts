import { LIMITS } from './shape'

/** The address in standard form, or null unless it is http, https or mailto. */
export function safeLink(address: string): string | null {
  if (address.length > LIMITS.linkLength || !/^\s*(https?|mailto):/i.test(address)) return null
  try {
    return new URL(address).href
  } catch {
    return null
  }
}

/** Reads an address as people type it, without its scheme. */
export function linkFromTyping(typed: string): string | null {
  const address = typed.trim()
  if (/^[^/]*\s/.test(address)) return null
  if (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(address)) return safeLink(address)
  return safeLink(/^[^\s/@]+@[^\s/@]+$/.test(address) ? `mailto:${address}` : `https://${address}`)
}
