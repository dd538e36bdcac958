// Each version of the app has a cache of its own. Workbox's precache would drop an old version's files as the
// new one takes over, and strand the tabs that still run it.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void
}

/** What is used of a service worker's scope, whose own typings cannot be loaded beside the DOM's. */
interface Scope {
  readonly registration: { readonly scope: string }
  readonly clients: {
    claim(): Promise<void>
    matchAll(options: { includeUncontrolled: boolean }): Promise<readonly { url: string }[]>
  }
  skipWaiting(): Promise<void>
  addEventListener(type: 'install' | 'activate', listener: (event: Lasting) => void): void
  addEventListener(type: 'message', listener: (event: Lasting & { data: string }) => void): void
  addEventListener(
    type: 'fetch',
    listener: (event: Lasting & { request: Request; respondWith(answer: Promise<Response>): void }) => void,
  ): void
}

/** The build writes it in. */
declare const APP: { readonly version: string; readonly entry: string; readonly files: readonly string[] }
declare const self: Scope

const { scope } = self.registration
const PREFIX = `meshboard ${scope} `
const CACHE = PREFIX + APP.version
/** A server that takes longer is as good as gone. */
const PATIENCE_MILLISECONDS = 1500
const PAGES = ['', 'index.html', 'join', 'doctor', 'take', 'new', 'screen']

async function keepThisVersion(): Promise<void> {
  const page = await fetch(scope, { cache: 'no-store' })
  if (!(await page.clone().text()).includes(APP.entry)) throw new Error('The server has another version now.')
  const cache = await caches.open(CACHE)
  await cache.addAll(APP.files)
  await cache.put(scope, page)
  await self.skipWaiting()
}

/** The server's page if it answers, so that an upgrade shows at once. A page names only its own version's files. */
async function freshOrKept(request: Request, keptAs: string): Promise<Response> {
  const fetching = fetch(request)
  const kept = await caches.match(keptAs, { cacheName: CACHE, ignoreVary: true })
  if (!kept) return fetching
  const impatient = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept))
  const fresh = fetching.then(
    (response) => (response.status >= 500 ? kept : response),
    () => kept,
  )
  return Promise.race([fresh, impatient])
}

/** An asset is named by its content, so any version's cache may answer. */
async function keptOrFresh(request: Request): Promise<Response> {
  const kept = await caches.match(request, { ignoreVary: true })
  if (kept) return kept
  const response = await fetch(request)
  const copy = response.clone()
  if (response.status === 200) void caches.open(CACHE).then((cache) => cache.put(request, copy))
  return response
}

/** Drops earlier versions when the only open tab is known to run none of them. */
async function dropUnused(entryInUse: string): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true })
  if (tabs.filter(({ url }) => url.startsWith(scope)).length > 1) return
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX))
  for (const cacheName of names.slice(0, Math.max(0, names.indexOf(CACHE)))) {
    const isInUse =
      !entryInUse.endsWith(APP.entry) && (await caches.match(entryInUse, { cacheName, ignoreVary: true }))
    if (!isInUse) await caches.delete(cacheName)
  }
}

self.addEventListener('install', (event) => event.waitUntil(keepThisVersion()))
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()))
self.addEventListener('message', (event) => event.waitUntil(dropUnused(event.data)))
self.addEventListener('fetch', (event) => {
  const { request } = event
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return
  const [path = ''] = request.url.slice(scope.length).split(/[?#]/)
  if (path.startsWith('assets/')) event.respondWith(keptOrFresh(request))
  else if (request.mode === 'navigate' && PAGES.includes(path)) event.respondWith(freshOrKept(request, scope))
  else if (APP.files.includes(path)) event.respondWith(freshOrKept(request, path))
})

export {}
