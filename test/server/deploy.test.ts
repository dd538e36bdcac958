import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { get } from 'node:https'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { TestServer } from '../support/server'
import { startProxy } from './proxy'
import { lacks, makeCertificate, removeScratch, scratchFolder } from './scratch'
import { doctor, serve } from './serve'

afterAll(removeScratch)

async function head(url: string, cert: string, headers = {}) {
  const [response] = await once(get(url, { ca: readFileSync(cert), headers, agent: false }), 'response')
  return response.resume()
}

describe.skipIf(['nginx', 'caddy', 'openssl'].some(lacks))(
  'behind a proxy (needs nginx, caddy and openssl)',
  () => {
    const server = new TestServer()
    beforeAll(() => server.start())
    afterAll(() => server.stop())
    async function proxied(example: string, setup = {}) {
      const proxy = await startProxy(example, { upstreams: [server.port], ...setup })
      onTestFinished(proxy.stop)
      return proxy
    }

    test.each([
      ['nginx.conf', ''],
      ['nginx-subpath.conf', '/board'],
      ['Caddyfile#board.example.org', ''],
      ['Caddyfile#example.org', '/board'],
    ])('%s serves the app and its sockets over https, and keeps the metrics in', async (example, path) => {
      const certificate = makeCertificate()
      const url = `${(await proxied(example, { certificate })).origin}${path}`

      const { status, report } = await doctor(url, { NODE_EXTRA_CA_CERTS: certificate.cert })

      expect(report).toMatch(/^ok +Proxy.*\nok +WebSocket.*\nwarning +UDP.*--ice-server/m)
      expect(status).toBe(0)
      const ask = (page: string, headers?) => head(url + page, certificate.cert, headers)
      expect((await ask('/join')).headers).toMatchObject({
        'content-type': 'text/html;charset=utf-8',
        'cross-origin-opener-policy': 'same-origin',
      })
      expect((await ask('/metrics', { 'x-forwarded-for': '127.0.0.1' })).statusCode).toBe(403)
      if (path) expect((await ask('')).headers.location).toMatch(/\/board\/$/)
    })

    test('the doctor names the headers that a proxy leaves out, and a sub-path that it leaves on', async () => {
      const forgetful = await proxied('nginx.conf', {
        spoil: (text) => text.replace(/.*proxy_set_header.*/g, ''),
      })
      expect(await doctor(forgetful.origin)).toMatchObject({
        status: 1,
        report: expect.stringMatching(/warning +Proxy.*X-Forwarded-For.*\nfault +WebSocket.*Upgrade/),
      })
      const unstripped = await proxied('nginx-subpath.conf', {
        spoil: (text) => text.replace('4444/;', '4444;'),
      })
      expect((await doctor(`${unstripped.origin}/board`)).report).toMatch(/fault +Address.*404.*sub-path/)
    })
  },
)

describe.skipIf(lacks('openssl'))('with a certificate (needs openssl)', () => {
  test('the server serves https, takes up a renewed certificate, and still stops', async () => {
    const folder = scratchFolder()
    const { cert, key } = makeCertificate(folder, 3)
    const flags = `--tls-cert ${cert} --tls-key ${key}`
    const server = await serve(flags)
    const url = `https://127.0.0.1:${server.port}/`
    expect(server.output).toContain(url)
    expect((await doctor(`${flags} --port ${server.port}`, { NODE_EXTRA_CA_CERTS: cert })).report).toMatch(
      /warning +Certificate.*Renew[^]*ok +WebSocket.*\nok +UDP/,
    )
    expect((await doctor(url)).report).toMatch(/fault +Address.*refuse its certificate/)

    makeCertificate(folder)

    await expect.poll(async () => (await head(url, cert)).statusCode).toBe(200)
    expect(await server.stop()).toBe(0)
  })

  test('a missing file, or another certificate’s key, is named', async () => {
    const [one, other] = [makeCertificate(), makeCertificate()]
    await expect(serve(`--tls-cert ${one.cert}.old --tls-key ${one.key}`)).rejects.toThrow(
      /--tls-cert .*old cannot be read/,
    )
    await expect(serve(`--tls-cert ${one.cert} --tls-key ${other.key}`)).rejects.toThrow(
      /not a PEM certificate and its/,
    )
  })
})

test('the doctor says when no server is running', async () => {
  const server = await serve()
  await server.stop()
  expect(await doctor(`--port ${server.port}`)).toMatchObject({
    status: 1,
    report: expect.stringContaining('Nothing listens'),
  })
})

test.skipIf(lacks('systemd-analyze'))('systemd finds nothing wrong with the unit', () => {
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', 'deploy/meshboard.service'], {
    encoding: 'utf8',
  })
  expect(stderr).not.toContain('meshboard.service')
  expect(status).toBe(0)
})
