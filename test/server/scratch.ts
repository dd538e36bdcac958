import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const made: string[] = []
process.on('exit', removeScratch)

/** A folder outside the checkout, which lasts until `removeScratch`. */
export function scratchFolder(): string {
  made.push(mkdtempSync(join(tmpdir(), 'meshboard-')))
  return made.at(-1)!
}

export function removeScratch(): void {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true })
}

/** CI installs every program that a test needs, so there none counts as missing. */
export const lacks = (program: string): boolean => !process.env.CI && !!spawnSync(program, ['--help']).error

/** A self-signed certificate for 127.0.0.1. */
export function makeCertificate(folder = scratchFolder(), days = 30) {
  const files = { cert: join(folder, 'cert.pem'), key: join(folder, 'key.pem') }
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days ${days} -subj /CN=test -addext subjectAltName=IP:127.0.0.1`
  execFileSync('openssl', [...flags.split(' '), '-out', files.cert, '-keyout', files.key], { stdio: 'pipe' })
  return files
}
