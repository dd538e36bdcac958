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
import type { rig } from './page'

export const SUBJECTS = ['Meshboard', 'y-webrtc'] as const
export type Subject = (typeof SUBJECTS)[number]

export const call = (page: Page, name: keyof typeof rig, argument?: unknown) =>
  page.evaluate(([method, value]) => window.rig[method](value), [name, argument])

async function bundle(): Promise<string> {
  const entry = fileURLToPath(new URL('page.ts', import.meta.url))
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, lib: { entry, name: 'bundle', formats: ['iife'] } },
  })
  return output[0].code
}

/** Pages that hold only sync code, each in a browser profile of its own. */
export async function openBench(browser: Browser, server: TestServer) {
  const code = await bundle()
  const stock = fork(new URL('stock-signaling.js', import.meta.url), { execArgv: [], silent: true })
  const signaling = `ws://127.0.0.1:${(await once(stock, 'message'))[0]}`
  let served: Uint8Array
  const files = createServer((_, reply) => reply.setHeader('access-control-allow-origin', '*').end(served))
  await once(files.listen(0, '127.0.0.1'), 'listening')

  async function newcomer(subject: Subject, fragment: string, board?: Uint8Array): Promise<Page> {
    const page = await browser.newPage({ bypassCSP: true })
    await page.goto(`${server.url}healthz`)
    await page.addScriptTag({ content: code })
    await call(page, 'prepare', { subject, fragment, signaling })
    if (board) {
      served = board
      await call(page, 'load', `http://127.0.0.1:${files.address().port}/`)
    }
    return page
  }

  return {
    newcomer,
    /** Peers who hold one board, all linked. */
    async room(subject: Subject, count: number, board?: Uint8Array) {
      const fragment = fragmentOf(newBoardAccess(randomBytes).editor!)
      const pages: Page[] = []
      while (pages.length < count) pages.push(await newcomer(subject, fragment, board))
      for (const [earlier, page] of pages.entries()) {
        await call(page, 'open')
        await untilLinks([page], earlier)
      }
      await untilLinks(pages, count - 1)
      return { fragment, pages }
    },
    close() {
      stock.kill()
      files.close().closeAllConnections()
    },
  }
}

export type Bench = Awaited<ReturnType<typeof openBench>>

export const untilLinks = (pages: readonly Page[], count: number) =>
  Promise.all(
    pages.map((page) => page.waitForFunction((all) => window.rig.links() === all, count, { polling: 20 })),
  )
