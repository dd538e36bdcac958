import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import type { Readable } from 'node:stream'
import type { Registry } from 'prom-client'
import sirv from 'sirv'
import { isLoopback } from './addresses'
import type { Options } from './options'
import type { ServerInfo } from './protocol/messages'

const SECURITY_HEADERS = {
  'Content-Security-Policy': [
    "default-src 'self'",
    // Menus and popovers are placed through style attributes.
    "style-src 'self' 'unsafe-inline'",
    // The PDF reader decodes some images with WebAssembly.
    "script-src 'self' 'wasm-unsafe-eval'",
    "font-src 'self' data:",
    "img-src 'self' blob: data:",
    "connect-src 'self' blob: data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; '),
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
}

interface Site {
  readonly appFolder: string
  readonly metricsFrom: Options['metricsFrom']
  readonly registry: Registry
  info(isLocal: boolean): ServerInfo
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
    file.on('error', () => response.destroy())
    response.on('close', () => file.destroy())
  })
}

export function createHandler({ appFolder, metricsFrom, registry, info }: Site): RequestListener {
  const files = sirv(appFolder, {
    etag: true,
    brotli: true,
    gzip: true,
    setHeaders(response, path) {
      // Assets are named by their hash.
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
      )
    },
  })
  return (request, response) => {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value)
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return answer(response, 405, 'Only GET is served here.\n')
    const [path] = (request.url ?? '/').split('?')
    if (path === '/healthz') return answer(response, 200, 'ok\n')
    if (path === '/server.json') {
      return answer(response, 200, JSON.stringify(info(isFromThisMachine(request))), 'application/json')
    }
    if (path === '/join' || path === '/doctor') request.url = '/'
    if (path !== '/metrics') {
      guardFileStream(request, response)
      return files(request, response, () => answer(response, 404, 'There is nothing at this address.\n'))
    }
    if (metricsFrom === 'loopback' && !isFromThisMachine(request)) {
      return answer(response, 403, 'Metrics are served to this machine only. See --metrics-from.\n')
    }
    void registry.metrics().then((text) => answer(response, 200, text, registry.contentType))
  }
}
