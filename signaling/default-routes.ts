import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const PATIENCE_MILLISECONDS = 2000

const rowsOf = (table: string): string[][] => table.split('\n').map((line) => line.trim().split(/\s+/))

/** The headings and "On-link" are in the system's language, so only the numbers are relied on. */
export function routesInWindowsTable(table: string): string[] {
  return rowsOf(table)
    .filter((row) => row.length >= 5 && row[0] === '0.0.0.0' && row[1] === '0.0.0.0')
    .sort((a, b) => Number(a.at(-1)) - Number(b.at(-1)))
    .flatMap((row) => row.at(-2) ?? [])
}

export function routesInLinuxTable(table: string): string[] {
  const [destination, metric, mask] = [1, 6, 7]
  return rowsOf(table)
    .filter((row) => row[destination] === '00000000' && row[mask] === '00000000')
    .sort((a, b) => Number(a[metric]) - Number(b[metric]))
    .flatMap(([name]) => name ?? [])
}

/** macOS lists a default route without a gateway for each bridge to a virtual machine too. */
export function routesInMacTable(table: string): string[] {
  return rowsOf(table)
    .filter(([destination, , flags]) => destination === 'default' && flags?.includes('G'))
    .flatMap(([, , , name]) => name ?? [])
}

const outputOf = (program: string, ...flags: string[]): string =>
  execFileSync(program, flags, {
    encoding: 'utf8',
    stdio: 'pipe',
    timeout: PATIENCE_MILLISECONDS,
    windowsHide: true,
  })

/** The adapters that have an IPv4 default route, best first: by address on Windows, and by name elsewhere. */
export function defaultRoutes(): string[] {
  try {
    if (process.platform === 'win32') {
      const route = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'route.exe')
      return routesInWindowsTable(outputOf(route, 'print', '-4'))
    }
    if (process.platform === 'darwin')
      return routesInMacTable(outputOf('/usr/sbin/netstat', '-rn', '-f', 'inet'))
    return routesInLinuxTable(readFileSync('/proc/net/route', 'utf8'))
  } catch {
    // The adapters' names and addresses still give an order.
    return []
  }
}
