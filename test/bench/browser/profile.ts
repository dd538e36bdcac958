import assert from 'node:assert'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { chromium, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test'
import { launchOptions } from '../../browser/support/chromium'
import { Guard } from '../../browser/support/guard'

export const SCREEN = { width: 1280, height: 720 }

/** Zero for a process that has just ended, or that draws the browser's own interface. */
function residentBytes(pid: number): number {
  try {
    if (/top-chrome-webui|extension-process/.test(readFileSync(`/proc/${pid}/cmdline`, 'utf8'))) return 0
    const parts = readFileSync(`/proc/${pid}/status`, 'utf8').matchAll(/Rss(?:Anon|Shmem):\s+(\d+)/g)
    return [...parts].reduce((sum, [, kibibytes]) => sum + Number(kibibytes) * 1024, 0)
  } catch {
    return 0
  }
}

export const largestPageMegabytes = (processes: { type: string; id: number }[]): number =>
  Math.max(...processes.filter(({ type }) => type === 'renderer').map(({ id }) => residentBytes(id))) / 1e6

/** A browser with a fresh profile on disk, so that storage and caches cost what they cost a user. */
export class Profile {
  private constructor(
    readonly context: BrowserContext,
    private readonly folder: string,
  ) {}

  /** Fails if a page asked for another host, which the browser cannot reach in any case. */
  static async use<Result>(
    ratio: number,
    work: (profile: Profile) => Promise<Result>,
    device: BrowserContextOptions = {},
  ): Promise<Result> {
    const folder = mkdtempSync(join(tmpdir(), 'meshboard-bench-'))
    const settings = {
      ...launchOptions(),
      viewport: SCREEN,
      deviceScaleFactor: ratio,
      locale: 'en-US',
      ...device,
    }
    const guard = new Guard()
    const context = guard.watch(await chromium.launchPersistentContext(join(folder, 'profile'), settings))
    try {
      context.setDefaultTimeout(120_000)
      for (const script of ['probe.js', 'pictures.js'])
        await context.addInitScript({ path: fileURLToPath(new URL(script, import.meta.url)) })
      const result = await work(new Profile(context, folder))
      assert.deepEqual(guard.faults, [])
      return result
    } finally {
      await context.close()
      rmSync(folder, { recursive: true, force: true })
    }
  }

  /** A new tab, with the milliseconds from its navigation until its board was painted. */
  async open(url: string, isUnscripted = false): Promise<{ page: Page; paintedAt: number }> {
    const page = await this.context.newPage()
    if (isUnscripted) await page.addInitScript('window.isUnscripted = true')
    await page.goto(url, { waitUntil: 'commit' })
    const painted = await page.waitForFunction(() => window.probe.paintedAt, null, { polling: 50 })
    return { page, paintedAt: await painted.jsonValue() }
  }

  /** A path for a file that goes when the profile does. */
  file(name: string, content?: string | Uint8Array): string {
    const path = join(this.folder, name)
    if (content !== undefined) writeFileSync(path, content)
    return path
  }

  /** The resident memory of the largest page's process, without the browser's own code. Only Linux tells. */
  async processMegabytes(): Promise<number | undefined> {
    if (process.platform !== 'linux') return undefined
    const session = await this.context.browser()!.newBrowserCDPSession()
    const { processInfo } = await session.send('SystemInfo.getProcessInfo')
    await session.detach()
    return largestPageMegabytes(processInfo)
  }
}

/** Hands the page a file on disk as `probe.file`. A large scene would not fit in a message to the browser. */
export async function offerFile(page: Page, path: string): Promise<void> {
  const input = await page.evaluateHandle(() =>
    Object.assign(document.createElement('input'), { type: 'file' }),
  )
  await input.evaluate((element) => document.body.append(element))
  await input.setInputFiles(path)
  await input.evaluate((element) => {
    window.probe.file = element.files[0]
    element.remove()
  })
}
