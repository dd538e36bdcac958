import { gzipSync } from 'node:zlib'
import type { Profile } from '../browser/profile'
import { Meter } from '../browser/meter'

/**
 * The kilobytes of code and fonts that an empty board fetches. The peers have no server of their own, so what
 * comes uncompressed is counted as gzip would leave it.
 */
export async function firstLoad(profile: Profile, url: string): Promise<number> {
  const { page } = await profile.open(url, true)
  await (await Meter.attach(page)).whenQuiet()
  const fetched = await page.evaluate(() =>
    performance
      .getEntries()
      .filter((entry) => entry instanceof PerformanceResourceTiming)
      .map(
        ({ name, encodedBodySize, decodedBodySize }) => [name, [encodedBodySize, decodedBodySize]] as const,
      ),
  )
  await page.close()
  let bytes = 0
  for (const [address, [sent, plain]] of new Map(fetched)) {
    const isPlainText = sent === plain && /\.(js|css|html)$/.test(address)
    if (isPlainText) bytes += gzipSync(await (await fetch(address)).arrayBuffer(), { level: 9 }).length
    else if (/(\.(js|css|html|woff2?|wasm)|\/(#.*)?)$/.test(address)) bytes += sent
  }
  return bytes / 1000
}
