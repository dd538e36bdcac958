import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { expect } from '@playwright/test'

type Spot = readonly [x: number, y: number]

/** WebDriver's names for an element's id, and for keys that type nothing. */
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf'
export const [ENTER, ESCAPE] = ['\uE007', '\uE00C']

const { WEBKIT_DRIVER_PATH, PATH = '' } = process.env
const find = (command: string) =>
  PATH.split(delimiter)
    .map((folder) => join(folder, command))
    .find((path) => existsSync(path))
const driverPath = WEBKIT_DRIVER_PATH ?? find('WebKitWebDriver')
export const hasWebKit = !!driverPath && !!find('Xvfb')

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** WebKitGTK on a screen of its own. Playwright drives only its own build of WebKit, so this speaks WebDriver. */
export class WebKit {
  readonly folder = mkdtempSync(join(tmpdir(), 'meshboard-webkit-'))
  private readonly programs: { child: ChildProcess; exited: Promise<unknown> }[] = []
  private address = ''

  /** Everything that the browser asks for goes to the proxy. */
  async start(proxy: string): Promise<void> {
    const screen = this.run('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp'])
    const [display] = await once(screen.stdout, 'data')
    const port = await freePort()
    this.run(driverPath!, [`--port=${port}`], {
      DISPLAY: `:${parseInt(display)}`,
      // A software imitation of a graphics card is slower than none.
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      NO_AT_BRIDGE: '1',
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    })
    this.address = `http://127.0.0.1:${port}`
    await expect.poll(() => fetch(`${this.address}/status`).then(({ ok }) => ok, String)).toBe(true)
    const alwaysMatch = {
      proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy },
      timeouts: { implicit: 30_000 },
    }
    const { sessionId } = await this.send('session', { capabilities: { alwaysMatch } })
    this.address += `/session/${sessionId}`
    await this.send('window/rect', { width: 1280, height: 900 })
  }

  async stop(): Promise<void> {
    for (const { child, exited } of this.programs.toReversed()) {
      // The driver's group holds the browser too.
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!)
      await exited
    }
    rmSync(this.folder, { recursive: true, maxRetries: 5 })
  }

  goto = (url: string) => this.send('url', { url })
  reload = () => this.send('refresh')

  async screenshot(): Promise<Buffer> {
    return Buffer.from((await (await fetch(`${this.address}/screenshot`)).json()).value, 'base64')
  }

  evaluate<Result>(run: () => Result): Promise<Awaited<Result>> {
    return this.send('execute/sync', { script: `return (${run})()`, args: [] })
  }

  type(text: string): Promise<void> {
    const presses = [...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })))
    return this.act('key', presses)
  }

  /** Presses at the first spot, and lets go at the last. */
  drag(...spots: Spot[]): Promise<void> {
    const [start, ...moves] = spots.map(([x, y]) => ({ type: 'pointerMove', x, y, duration: 0 }))
    return this.act('pointer', [
      start,
      { type: 'pointerDown', button: 0 },
      ...moves,
      { type: 'pointerUp', button: 0 },
    ])
  }

  /** Waits for an element, and gives its id. */
  async find(xpath: string): Promise<string> {
    return (await this.send('element', { using: 'xpath', value: xpath }))[ELEMENT]
  }

  /** Clicks the button or menu item of this name, within what an XPath finds. */
  async press(name: string, within = ''): Promise<void> {
    const named = `@aria-label="${name}" or descendant-or-self::*[normalize-space()="${name}"]`
    await this.send(
      `element/${await this.find(`${within}//*[self::button or @role="menuitem"][${named}]`)}/click`,
    )
  }

  /** Presses what asks for a file, and gives it this one. */
  async choose(name: string, path: string): Promise<void> {
    // A driven browser cancels its own chooser at once.
    await this.evaluate(() =>
      addEventListener('click', (event) => event.target.type === 'file' && event.preventDefault(), true),
    )
    await this.press(name)
    await this.send(`element/${await this.find('//input[@type="file"]')}/value`, { text: path })
  }

  private act(type: string, actions: object[]): Promise<void> {
    return this.send('actions', { actions: [{ type, id: type, actions }] })
  }

  private async send(command: string, body = {}) {
    const reply = await fetch(`${this.address}/${command}`, { method: 'POST', body: JSON.stringify(body) })
    const { value } = await reply.json()
    if (!reply.ok) throw new Error(`${command} ${JSON.stringify(body)}: ${value.error} ${value.message}`)
    return value
  }

  private run(program: string, flags: string[], variables = {}) {
    const env = { PATH, HOME: this.folder, LANG: 'C.UTF-8', LANGUAGE: 'en_US', ...variables }
    const child = spawn(program, flags, { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] })
    child.stdout.resume()
    this.programs.push({ child, exited: once(child, 'exit') })
    return child
  }
}
