import * as v from 'valibot'

/** What `GET server.json` answers. */
export const ServerInfo = v.object({
  /** The best address at which other devices can reach the app, if one is known. */
  shareUrl: v.nullable(v.pipe(v.string(), v.url(), v.regex(/^https?:/))),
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
