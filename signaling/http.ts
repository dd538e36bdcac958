import { existsSync, readFileSync } from 'node:fs'
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import type { Registry } from 'prom-client'
import sirv from 'sirv'
import { isLoopback } from './addresses'
import { securityHeadersFor } from './headers'
import { mendedLink } from './mangled-link'
import type { Options } from './options'
import type { ServerInfo } from './protocol/server-info'
import { SOCKET_PATH } from './sockets'

/** Pages that the app draws itself. People type these, so capitals and a last slash are forgiven. */
const PAGE = /^\/(join|doctor|take|new|screen)(\/?)$/i
/** Browsers send one request at a time. Each further one would hold a file open. */
const MAX_PIPELINED = 4

interface Site {
  readonly appFolder: string
  readonly metricsFrom: Options['metricsFrom']
  readonly registry: Registry
  readonly build: string
  /** Tells this process from others behind the same proxy. */
  readonly process: string
  info(request: IncomingMessage, isLocal: boolean): ServerInfo
}

function answer(
  response: ServerResponse,
  status: number,
  body: string,
  type = 'text/plain; charset=utf-8',
): void {
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body)
}

/** A proxy on the same machine also connects from loopback, but says whom it speaks for. */
function isFromThisMachine({ socket, headers }: IncomingMessage): boolean {
  return (
    isLoopback(socket.remoteAddress ?? '') &&
    !headers['x-forwarded-for'] &&
    !headers.forwarded &&
    !headers['x-real-ip']
  )
}

/** sirv throws on a backward range and on a file that an upgrade removed, and leaves an abandoned one open. */
function guardFileStream(request: IncomingMessage, response: ServerResponse): void {
  delete request.headers.range
  response.on('pipe', (file: Readable) => {
    // A response that waits behind another is never told that the connection has gone.
    const abandon = (): void => void file.destroy()
    request.socket.once('close', abandon)
    file.on('close', () => request.socket.off('close', abandon))
    file.on('error', () => response.destroy())
  })
}

/**
 * Chromium 156 uses the code that it compiled at an earlier visit only for a script that is preloaded, but compiles
 * a new one on the page's own thread if it is. So only a browser that has this build's page is told to preload.
 */
function preloadOfEntry(appFolder: string): { Link?: string } {
  const page = join(appFolder, 'index.html')
  const [, entry] =
    /<script[^>]* src="([^"]+)"/.exec(existsSync(page) ? readFileSync(page, 'utf8') : '') ?? []
  return entry ? { Link: `<${entry}>; rel=preload; as=script; crossorigin` } : {}
}

function serveFiles({ appFolder, build }: Site): RequestListener {
  const files = sirv(appFolder, {
    brotli: true,
    gzip: true,
    setHeaders(response, path) {
      // Assets are named by their hash.
      const isAsset = path.startsWith('/assets/')
      response.setHeader('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache')
      response.setHeader('ETag', tag)
    },
  })
  // sirv's own tag is a file's size and time, which a packed release can share with the one before it.
  const tag = `W/"${build}"`
  const preload = preloadOfEntry(appFolder)
  return (request, response) => {
    const isPage = /^\/(\?|$)/.test(request.url ?? '')
    if (request.headers['if-none-match'] === tag)
      return void response.writeHead(304, { ETag: tag, ...(isPage && preload) }).end()
    guardFileStream(request, response)
    files(request, response, () => answer(response, 404, 'There is nothing at this address.\n'))
  }
}

export function createHandler(site: Site): RequestListener {
  const { metricsFrom, registry, info } = site
  const files = serveFiles(site)
  const unanswered = new WeakMap<object, number>()
  return (request, response) => {
    const { socket } = request
    const count = (change: number): unknown => unanswered.set(socket, (unanswered.get(socket) ?? 0) + change)
    count(1)
    if (socket.destroyed || (unanswered.get(socket) ?? 0) > MAX_PIPELINED) return void socket.destroy()
    response.on('close', () => count(-1))

    for (const [name, value] of Object.entries(securityHeadersFor(request))) response.setHeader(name, value)
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return answer(response, 405, 'Only GET is served here.\n')
    const [path = ''] = (request.url ?? '/').split('?')
    if (path === '/healthz') return answer(response, 200, 'ok\n')
    if (SOCKET_PATH.test(path)) return answer(response, 200, site.process)
    if (path === '/server.json')
      return answer(
        response,
        200,
        JSON.stringify(info(request, isFromThisMachine(request))),
        'application/json',
      )
    if (path === '/metrics') {
      if (metricsFrom === 'loopback' && !isFromThisMachine(request))
        return answer(response, 403, 'Metrics are served to this machine only. See --metrics-from.\n')
      return void registry.metrics().then((text) => answer(response, 200, text, registry.contentType))
    }
    // Such an address holds a board's key, so it is neither logged nor cached.
    const mended = mendedLink(request.url ?? '')
    if (mended) return void response.writeHead(302, { Location: mended, 'Cache-Control': 'no-store' }).end()
    const [, page, slash] = PAGE.exec(path) ?? []
    // The new address is relative, since a proxy may have taken a sub-path off.
    if (page && path !== `/${page.toLowerCase()}`)
      return void response.writeHead(308, { Location: `${slash ? '..' : '.'}/${page.toLowerCase()}` }).end()
    if (page) request.url = '/'
    files(request, response)
  }
}
