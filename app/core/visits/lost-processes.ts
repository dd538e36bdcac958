import type { BoardRecord } from '../storage/library/library'
import type { Ports } from '../sync/ports'

/**
 * The boards whose server process has gone since their last visit. Behind a proxy the watch is on one process, and
 * hears nothing when another restarts. One board of each process is asked about, and stands for the rest.
 */
export async function boardsOfLostProcesses(
  records: readonly BoardRecord[],
  processAt: NonNullable<Ports['processAt']>,
): Promise<BoardRecord[]> {
  const byProcess = new Map<string, BoardRecord[]>()
  for (const record of records) {
    const process = record.visited?.process
    if (process) byProcess.set(process, [...(byProcess.get(process) ?? []), record])
  }
  const lost: BoardRecord[] = []
  for (const [process, boards] of byProcess) {
    const now = await processAt(`rooms/${boards[0]?.visited?.room}`)
    if (now && now !== process) lost.push(...boards)
  }
  return lost
}
