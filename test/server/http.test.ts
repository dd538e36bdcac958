import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { createServer, get, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { randomBytes } from '@noble/hashes/utils.js'
import { Registry } from 'prom-client'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { newBoardAccess } from '../../app/core/access/keys'
import { fragmentOf } from '../../app/core/access/link'
import { createHandler } from '../../signaling/http'
import { PROTOCOL_VERSION } from '../../signaling/protocol/limits'
import { TestServer } from '../support/server'
import { serve } from './serve'

const server = await new TestServer().start()
afterAll(() => server.stop())

/** Unlike `fetch`, it sends the path as written. */
async function ask(path: string, headers = {}, port = server.port) {
  const [response] = (await once(get({ host: '127.0.0.1', port, path, headers }), 'response')) as [
    IncomingMessage,
  ]
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

test('the page is always checked for a new version, and its assets are compressed and kept for good', async () => {
  const page = await ask('/?kiosk')
  expect(page.headers).toMatchObject({
    'cache-control': 'no-cache',
    'content-security-policy': expect.stringContaining("default-src 'self'"),
  })
  const script = /\/assets\/[^"]+\.js/.exec(page.body)![0]
  for (const encoding of ['gzip', 'br']) {
    expect((await ask(script, { 'accept-encoding': encoding })).headers).toMatchObject({
      'content-encoding': encoding,
      'content-type': 'text/javascript',
      'cache-control': expect.stringContaining('immutable'),
    })
  }
})

test.each([
  '/nothing',
  '/../server/cli.js',
  '/%2e%2e/server/cli.js',
  '/..%2f..%2fpackage.json',
  '/%',
  '/%00',
  '//',
  '/..\\server\\cli.js',
  '/assets/..%5c..%5cserver/cli.js',
  '/%252e%252e/server/cli.js',
  '/__proto__',
  'http://board.test/../server/cli.js',
])('%s gives no file from outside the app', async (path) => {
  const { status, body } = await ask(path)
  if (status === 200) expect(body).toBe((await ask('/')).body)
  else expect(status).toBe(404)
})

test('only a browser that has the page already is told to preload its script', async () => {
  const { headers, body } = await ask('/new')
  expect(headers.link).toBeUndefined()
  const known = { 'if-none-match': headers.etag }
  const [, script] = /^<(.+)>; rel=preload; as=script/.exec((await ask('/new', known)).headers.link)
  expect(body).toContain(`src="${script}"`)
  expect((await ask('/sw.js', known)).headers.link).toBeUndefined()
})

test('only this build’s own tag saves a download, and what starts the app offline is never kept unchecked', async () => {
  const { build, protocol } = JSON.parse((await ask('/server.json')).body)
  expect(protocol).toBe(PROTOCOL_VERSION)
  expect(await ask('/', { 'if-none-match': `W/"${build}"` })).toMatchObject({ status: 304 })
  expect(await ask('/', { 'if-none-match': 'W/"earlier"' })).toMatchObject({ status: 200 })
  for (const [path, type] of [
    ['/sw.js', 'text/javascript'],
    ['/manifest.webmanifest', 'application/manifest+json'],
  ])
    expect((await ask(path)).headers).toMatchObject({ 'content-type': type, 'cache-control': 'no-cache' })
})

test('other sites cannot frame the app, and https is insisted on only where a name has it on its main port', async () => {
  const policyAt = async (headers) => (await ask('/', headers)).headers['strict-transport-security']
  expect((await ask('/')).headers['content-security-policy']).toContain("frame-ancestors 'self'")
  expect(await policyAt({ host: 'board.test' })).toBeUndefined()
  expect(await policyAt({ host: 'board.test:8443', 'x-forwarded-proto': 'https' })).toBeUndefined()
  expect(await policyAt({ host: 'board.test', 'x-forwarded-proto': 'https' })).toContain('max-age')
})

test('a backward range gets the whole file', async () => {
  expect(await ask('/', { range: 'bytes=9-2' })).toMatchObject({ status: 200, body: (await ask('/')).body })
})

test('a link whose # was dropped or encoded leads to its board, and its key is not logged', async () => {
  const key = fragmentOf(newBoardAccess(randomBytes).editor)
  for (const [path, mended] of [
    [`/${key}`, `./#${key}`],
    [`/${key}.`, `./#${key}`],
    [`/%23${key}`, `./#${key}`],
    [`/%2523${key}`, `./#${key}`],
    [`/%23${key}?kiosk`, `./?kiosk#${key}`],
    [`/?kiosk%23${key}`, `./?kiosk#${key}`],
    [`/%23${key.slice(0, 9)}`, `./#${key.slice(0, 9)}`],
  ])
    expect(await ask(path)).toMatchObject({
      status: 302,
      headers: { location: mended, 'cache-control': 'no-store' },
    })
  expect(await ask('/elsewhere')).toMatchObject({ status: 404 })
  expect(JSON.stringify(server.log)).not.toContain(key.slice(0, 9))
})

test('a file that an upgrade removed fails one request, not the server', async () => {
  const appFolder = await mkdtemp(join(tmpdir(), 'meshboard-'))
  await writeFile(join(appFolder, 'old.js'), 'old')
  const info = () => ({ shareUrl: null, build: '', protocol: 0 })
  const site = createServer(
    createHandler({ appFolder, build: '', metricsFrom: 'loopback', registry: new Registry(), info }),
  )
  onTestFinished(() => void site.close())
  await once(site.listen(0, '127.0.0.1'), 'listening')
  const { port } = site.address() as AddressInfo
  await rm(appFolder, { recursive: true })

  await expect(ask('/old.js', {}, port)).rejects.toThrow()
  expect(await ask('/healthz', {}, port)).toMatchObject({ status: 200 })
})

test('metrics are kept from a visitor who comes through a proxy, unless they are opened', async () => {
  const proxied = { 'x-forwarded-for': '203.0.113.9' }
  expect((await ask('/metrics')).body).toContain('\nmeshboard_rooms 0\n')
  expect(await ask('/metrics', proxied)).toMatchObject({ status: 403 })
  const open = await serve('--metrics-from anywhere')
  expect(await ask('/metrics', proxied, open.port)).toMatchObject({ status: 200 })
})
