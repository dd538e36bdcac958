/** A link's key where the server can see it: after a `#` that was encoded once or twice, or where that was dropped. */
const ESCAPED = /^\/(?:index\.html)?(\?[\w=&.-]*)?%(?:25)?23([\w.-]*)[^?]*(\?[\w=&.-]*)?/
const BARE = /^\/()([oev][\w-]{25,}(?:\.[\da-f]{8})?)[^/\w?-]*(\?[\w=&.-]*)?$/

/** The address that a link was meant to be, relative to the one that was asked for. Null for any other request. */
export function mendedLink(url: string): string | null {
  const [found, before, fragment, after] = ESCAPED.exec(url) ?? BARE.exec(url) ?? []
  return found ? `./${before || after || ''}#${fragment}` : null
}
