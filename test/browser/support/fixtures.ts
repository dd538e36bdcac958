import {
  test as base,
  expect,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from '@playwright/test'
import { TestServer } from '../../support/server'
import { openBoard } from './board'
import { Guard } from './guard'

interface Fixtures {
  /** Set with `test.use({ serverFlags: '--relay always' })`. */
  serverFlags: string
  /** This test's own server. `page.goto('/')` leads to it. */
  server: TestServer
  guard: Guard
  /** A browser profile that shares no storage with any other. */
  newProfile(options?: BrowserContextOptions): Promise<BrowserContext>
  /** Someone with a profile of their own, who has opened a link, or else a new board. */
  newPerson(link?: string, options?: BrowserContextOptions): Promise<Page>
}

export const test = base.extend<Fixtures>({
  serverFlags: ['', { option: true }],
  async server({ serverFlags }, use) {
    const server = await new TestServer(serverFlags.split(' ').filter(Boolean)).start()
    await use(server)
    await server.stop('SIGKILL')
  },
  baseURL: ({ server }, use) => use(server.url),
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async guard({}, use) {
    const guard = new Guard()
    await use(guard)
    expect(guard.faults).toEqual([])
  },
  context: ({ context, guard }, use) => use(guard.watch(context)),
  async newProfile({ browser, guard, baseURL }, use) {
    const profiles: BrowserContext[] = []
    await use(async (options) => {
      const profile = guard.watch(await browser.newContext({ baseURL, ...options }))
      profiles.push(profile)
      return profile
    })
    await Promise.all(profiles.map((profile) => profile.close()))
  },
  newPerson: ({ newProfile }, use) =>
    use(async (link, options) => openBoard(await (await newProfile(options)).newPage(), link)),
})

export { expect }
