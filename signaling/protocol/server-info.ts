import * as v from 'valibot'

const WebAddress = v.pipe(v.string(), v.url(), v.regex(/^https?:/))

/** An address at which other devices may reach the app, and the network adapter that has it. */
const ShareAddress = v.object({ url: WebAddress, adapter: v.optional(v.string()) })
export type ShareAddress = v.InferOutput<typeof ShareAddress>

/** What `GET server.json` answers. */
export const ServerInfo = v.object({
  /** The best address at which other devices can reach the app, if one is known. */
  shareUrl: v.nullable(WebAddress),
  /** All that the host can choose from, best first. Only a visitor on the server's machine is told. */
  shareChoices: v.optional(v.array(ShareAddress)),
  /** For a visitor on the LAN: the `.local` address if they came by IP address, and the reverse. */
  otherUrl: v.optional(WebAddress),
  /** Changes whenever the built app does. */
  build: v.string(),
  protocol: v.number(),
  /** Whether a proxy said whom it was asking for, and was believed. */
  proxy: v.picklist(['none', 'trusted', 'untrusted']),
  /** Those given with `--ice-server`. */
  stunServers: v.array(v.string()),
})
export type ServerInfo = v.InferOutput<typeof ServerInfo>

/** One path of each kind. The server greets a socket on any, and keeps nothing for one that says nothing. */
export const PROBED_SOCKETS = [`rooms/${'doctor'.padEnd(22, '-')}`, 'doors/000000']
