import { fork } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'
import type { Browser, Page } from '@playwright/test'
import { build } from 'vite'
import { newBoardAccess } from '../../../../app/core/access/keys'
import { fragmentOf } from '../../../../app/core/access/link'
import type { TestServer } from '../../../support/server'
import { startTldrawSync } from '../../tldraw-sync'
import type { SizedBoard } from '../boards'
import type { rig } from './page'
import { tldrawBoard } from './tldraw-board'

export const SUBJECTS = ['Meshboard', 'y-webrtc', 'tldraw'] as const
export type Subject = (typeof SUBJECTS)[number]

export const call = (page: Page, name: keyof typeof rig, argument?: unknown) =>
  page.evaluate(([method, value]) => window.rig[method](value), [name, argument])

async function bundle(path: string): Promise<string> {
  const entry = fileURLToPath(new URL(path, import.meta.url))
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, lib: { entry, name: 'bundle', formats: ['iife'] } },
  })
  return output[0].code
}

/** Pages that hold only sync code, each in a browser profile of its own. */
export async function openBench(browser: Browser, server: TestServer, scene: object) {
  const code = await bundle('page.ts')
  /** Installed and started when first used, so that a smoke run needs none of it. */
  let tldraw: ReturnType<typeof prepareTldraw> | undefined
  const stock = fork(new URL('stock-signaling.js', import.meta.url), { execArgv: [], silent: true })
  const signaling = `ws://127.0.0.1:${(await once(stock, 'message'))[0]}`
  let served: Uint8Array
  const files = createServer((_, reply) => reply.setHeader('access-control-allow-origin', '*').end(served))
  await once(files.listen(0, '127.0.0.1'), 'listening')

  async function pageWith(content: string): Promise<Page> {
    const page = await browser.newPage({ bypassCSP: true })
    await page.goto(`${server.url}healthz`)
    await page.addScriptTag({ content })
    return page
  }

  async function prepareTldraw() {
    const sync = await startTldrawSync()
    const rigCode = await bundle('../../peers/tldraw-rig.js')
    const page = await pageWith(rigCode)
    const records = await page.evaluate((text) => window.rig.recordsOf(text), JSON.stringify(scene))
    await page.close()
    return { ...sync, rigCode, records }
  }

  async function newcomer(subject: Subject, fragment: string, board?: SizedBoard): Promise<Page> {
    if (subject === 'tldraw') {
      const { rigCode, addressOf } = await (tldraw ??= prepareTldraw())
      const page = await pageWith(rigCode)
      await call(page, 'prepare', { address: addressOf(fragment) })
      return page
    }
    const page = await pageWith(code)
    await call(page, 'prepare', { subject, fragment, signaling })
    if (board) {
      served = board.update
      await call(page, 'load', `http://127.0.0.1:${files.address().port}/`)
    }
    return page
  }

  return {
    newcomer,
    /** Peers who hold one board, all linked. */
    async room(subject: Subject, count: number, board?: SizedBoard) {
      const fragment = fragmentOf(newBoardAccess(randomBytes).editor!)
      const pages: Page[] = []
      while (pages.length < count) pages.push(await newcomer(subject, fragment, board))
      const sync = subject === 'tldraw' && (await tldraw)
      if (sync && board) await sync.add(fragment, tldrawBoard(sync.records, board.count))
      for (const [earlier, page] of pages.entries()) {
        await call(page, 'open')
        await untilLinks([page], earlier)
      }
      await untilLinks(pages, count - 1)
      return { fragment, pages }
    },
    close() {
      stock.kill()
      void tldraw?.then(({ stop }) => stop())
      files.close().closeAllConnections()
    },
  }
}

export type Bench = Awaited<ReturnType<typeof openBench>>

export const untilLinks = (pages: readonly Page[], count: number) =>
  Promise.all(
    pages.map((page) =>
      page.waitForFunction((all) => (window.rig.links() ?? all) === all, count, { polling: 20 }),
    ),
  )
