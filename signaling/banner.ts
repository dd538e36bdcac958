import { styleText } from 'node:util'
import { renderUnicodeCompact } from 'uqr'
import { localUrl, reachableAddresses } from './addresses'
import type { Options } from './options'
import type { RunningServer } from './server'

/** The code's blocks are its light parts, so on a light terminal it needs colours of its own. */
function qrCode(url: string): string {
  const lines = renderUnicodeCompact(url, { border: 2 }).split('\n')
  const paint = (line: string): string =>
    process.stdout.isTTY ? styleText(['whiteBright', 'bgBlack'], line) : line
  return lines.map((line) => `  ${paint(line)}`).join('\n')
}

/** What the command prints once it is listening. */
export function banner(options: Options, { port, stableUrl }: RunningServer): string {
  const reachable = reachableAddresses(options, port)
  const [best] = reachable
  return [
    '\nMeshboard is running.\n',
    `  On this machine:  ${localUrl(options, port)}`,
    ...reachable.map(
      ({ url, adapter }) => `  For others:       ${url}${reachable.length > 1 ? ` (${adapter})` : ''}`,
    ),
    ...(stableUrl ? [`  By name:          ${stableUrl} (stays the same when the IP address changes)`] : []),
    best ? `\n${qrCode(best.url)}\n` : '  No other device can reach this address.\n',
  ].join('\n')
}
