import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium, type LaunchOptions } from '@playwright/test'
import { LAN_HOST } from '../../support/server'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge']

function installedBrowsers(commands: string[]): string[] {
  const { PATH = '', PROGRAMFILES = '', 'PROGRAMFILES(X86)': programs32 = '' } = process.env
  return [
    ...commands.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(PROGRAMFILES, 'Google/Chrome/Application/chrome.exe'),
    join(programs32, 'Microsoft/Edge/Application/msedge.exe'),
    chromium.executablePath(),
  ]
}

export function findChromium(preferred: string[] = []): string {
  const chosen = process.env.CHROMIUM_PATH
  const found = (chosen ? [chosen] : installedBrowsers([...preferred, ...COMMANDS])).find((path) =>
    existsSync(path),
  )
  if (found) return found
  throw new Error(
    chosen
      ? `CHROMIUM_PATH is ${chosen}, and there is no such file.`
      : 'The browser tests need Chromium or Chrome. Install one, run “npx playwright install chromium”, or set CHROMIUM_PATH.',
  )
}

const DISABLED_FEATURES = [
  // These send multicast.
  'WebRtcHideLocalIpsWithMdns',
  'MediaRouter',
  'DialMediaRouteProvider',
  // Each new window would load the address bar's pop-ups as pages, at twice the cost of the window itself.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // Chromium reads only the last such list, so what tests need of Playwright's own is repeated.
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'NetworkTimeServiceQuerying',
  'PaintHolding',
  'Translate',
  'OptimizationHints',
  'DestroyProfileOnBrowserClose',
]

/** A browser that can reach nothing but this machine. */
export function launchOptions(preferred?: string[]): LaunchOptions {
  return {
    executablePath: findChromium(preferred),
    args: [
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      `--disable-features=${DISABLED_FEATURES.join(',')}`,
      '--allow-loopback-in-peer-connection',
      '--no-proxy-server',
      '--disable-quic',
    ],
  }
}
