import { rmSync } from 'node:fs'
import { readdir, rm, stat, writeFile } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'

const LOCK = /^\.keeper-(\d+)@(.*)\.lock$/
const RENEW_MILLISECONDS = 15_000
/** A lock that was not renewed for this long has lost its keeper, even if some process has that id again. */
const STALE_MILLISECONDS = 60_000

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/**
 * Takes a folder for this process, and gives a function that frees it. Each keeper writes a lock of its own before it
 * looks for others, so of two that start together, at least one sees the other.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const here = encodeURIComponent(hostname())
  const ownName = `.keeper-${process.pid}@${here}.lock`
  const own = join(folder, ownName)
  // On a full disk a keeper still hands out what it has, and it warns of each file that it cannot save.
  const renew = (): Promise<void> => writeFile(own, '').catch(() => {})
  await renew()
  const timer = setInterval(renew, RENEW_MILLISECONDS).unref()
  function release(): void {
    clearInterval(timer)
    process.off('exit', release)
    rmSync(own, { force: true })
  }
  process.on('exit', release)

  for (const name of await readdir(folder)) {
    const [, pid, host] = LOCK.exec(name) ?? []
    if (!pid || name === ownName) continue
    const renewedAt = (await stat(join(folder, name)).catch(() => null))?.mtimeMs ?? 0
    if (Date.now() - renewedAt < STALE_MILLISECONDS && (host !== here || isRunning(Number(pid)))) {
      release()
      throw new Error(
        `another keeper has it (process ${pid} on ${host}). Stop that one, or give another --dir`,
      )
    }
    await rm(join(folder, name), { force: true })
  }
  return release
}
