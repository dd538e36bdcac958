// A link leads to a board that needs more than the first load. This runs before the rest of the first load does, so
// that the network fetches the rest while the processor is busy. scripts/bundles.ts lists the files in the page.
const links = document.querySelector('template')?.content
if (location.hash && links) {
  const [entry] = performance.getEntriesByName(import.meta.url) as PerformanceResourceTiming[]
  // Only a plain preload uses the code that was compiled at an earlier visit: see `signaling/http.ts`.
  if (entry?.transferSize === 0)
    for (const link of links.querySelectorAll<HTMLLinkElement>('[rel=modulepreload]'))
      Object.assign(link, { rel: 'preload', as: 'script' })
  document.head.append(links)
}
