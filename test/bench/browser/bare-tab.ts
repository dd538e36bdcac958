import assert from 'node:assert'
import { spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { WebSocket } from 'ws'
import { launchOptions } from '../../browser/support/chromium'
import { largestPageMegabytes, SCREEN } from './profile'

export interface BareTab {
  /** Gives what an expression resolves to. */
  run(expression: string): Promise<unknown>
  /** Hands the page files on disk, as the global `offered.files`. */
  offer(paths: string[]): Promise<void>
  megabytes(): Promise<number>
}

/**
 * A tab in a browser that Playwright does not drive. Playwright has the page record its network traffic, and that
 * record keeps each picture that an image element loads, up to 200 MB, in the page's own process.
 */
export async function withBareTab<Result>(
  url: string,
  folder: string,
  work: (tab: BareTab) => Promise<Result>,
): Promise<Result> {
  const { executablePath, args } = launchOptions()
  const flags = ['--headless', '--no-sandbox', '--remote-debugging-port=0', `--user-data-dir=${folder}`]
  const browser = spawn(executablePath, [...args, ...flags, '--disable-background-networking'])
  const exited = once(browser, 'exit')
  try {
    let [log, address] = ['', undefined]
    for await (const [text] of on(browser.stderr, 'data', { signal: AbortSignal.timeout(60_000) }))
      if ((address = /ws:\S+(?=\s)/.exec((log += text))?.[0])) break
    const socket = new WebSocket(address)
    await once(socket, 'open')
    let lastId = 0
    async function send(method: string, params = {}, sessionId?: string) {
      const id = ++lastId
      socket.send(JSON.stringify({ id, method, params, sessionId }))
      for await (const [data] of on(socket, 'message', { signal: AbortSignal.timeout(120_000) })) {
        const { id: answered, result, error } = JSON.parse(data)
        if (answered !== id) continue
        assert.ifError(error ?? result.exceptionDetails)
        return result
      }
    }
    const { targetId } = await send('Target.createTarget', { url: 'about:blank' })
    const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true })
    const screen = { ...SCREEN, deviceScaleFactor: 1, mobile: false }
    await send('Emulation.setDeviceMetricsOverride', screen, sessionId)
    await send('Page.navigate', { url }, sessionId)
    const evaluate = async (expression: string) =>
      (await send('Runtime.evaluate', { expression, awaitPromise: true }, sessionId)).result
    while (!(await evaluate('!!window.meshboard')).value);
    await evaluate('meshboard.ready')
    return await work({
      run: async (expression) => (await evaluate(expression)).value,
      async offer(files) {
        const input = `offered = Object.assign(document.createElement('input'), { type: 'file', multiple: true })`
        await send('DOM.setFileInputFiles', { files, objectId: (await evaluate(input)).objectId }, sessionId)
      },
      megabytes: async () => largestPageMegabytes((await send('SystemInfo.getProcessInfo')).processInfo),
    })
  } finally {
    browser.kill()
    await exited
  }
}
