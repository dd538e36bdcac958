import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import { pipeline } from 'node:stream'
import type { TestServer } from '../../support/server'

/** An http proxy that leads to the test's server alone, for a browser that has no rules for resolving names. */
export async function proxyTo({ url, port }: TestServer) {
  const ownHost = new URL(url).host
  const refused: string[] = []
  const ignore = () => {}
  const proxy = createServer(({ url = '', method, headers }, response) => {
    const { host, pathname, search } = new URL(url)
    if (host !== ownHost) return void (refused.push(url), response.destroy())
    request({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode!, answer.headers), ignore),
    )
      .on('error', () => response.destroy())
      .end()
  })
  proxy.on('connect', ({ url = '' }, socket) => {
    refused.push(url)
    socket.destroy()
  })
  proxy.on('upgrade', ({ url = '', headers }, socket) => {
    if (headers.host !== ownHost) return void (refused.push(url), socket.destroy())
    const { pathname, search } = new URL(url, `http://${ownHost}`)
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
    const server = connect(port, '127.0.0.1')
    server.write(`GET ${pathname + search} HTTP/1.1\r\n${lines.join('')}\r\n`)
    pipeline(socket, server, socket, ignore)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  return {
    address: `127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    refused,
    close() {
      proxy.close().closeAllConnections()
    },
  }
}
