import { execFileSync } from 'node:child_process'

/** Tests run the built product, so it is rebuilt first if a source has changed. */
export default function build(): void {
  execFileSync(process.execPath, ['scripts/ensure-ready.js'], { stdio: 'inherit' })
}
