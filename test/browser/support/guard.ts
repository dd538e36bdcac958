import type { BrowserContext } from '@playwright/test'
import { LAN_HOST } from '../../support/server'

const OWN_HOSTS = [LAN_HOST, '127.0.0.1', 'localhost']

/** Collects what no test may cause: an uncaught error, a breach of the CSP, or a request to another host. */
export class Guard {
  private readonly seen: string[] = []
  private readonly allowed: RegExp[] = []

  get faults(): string[] {
    return this.seen.filter((fault) => !this.allowed.some((pattern) => pattern.test(fault)))
  }

  /** For a test that causes a fault on purpose. */
  allow(pattern: RegExp): void {
    this.allowed.push(pattern)
  }

  watch(profile: BrowserContext): BrowserContext {
    profile.on('weberror', (fault) =>
      this.seen.push(`Uncaught: ${fault.error().stack || fault.error().message}`),
    )
    profile.on('console', (message) => {
      if (/violates the following Content Security Policy/.test(message.text()))
        this.seen.push(message.text())
    })
    profile.on('request', (request) => this.check(request.url()))
    profile.on('page', (page) => page.on('websocket', (socket) => this.check(socket.url())))
    return profile
  }

  private check(address: string): void {
    const { protocol, hostname } = new URL(address)
    if (/^(http|ws)s?:$/.test(protocol) && !OWN_HOSTS.includes(hostname))
      this.seen.push(`Request to another host: ${address}`)
  }
}
