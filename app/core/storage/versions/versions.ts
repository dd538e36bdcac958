import type { BoardDatabase, Version } from '../board-database'

const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

/** When room runs out, one version for each stretch of this length is kept first, up to each age. */
const SPACINGS = [
  { age: HOUR, stretch: 5 * MINUTE },
  { age: DAY, stretch: HOUR },
  { age: 30 * DAY, stretch: DAY },
  { age: Infinity, stretch: 30 * DAY },
] as const
/** Every version from before a deletion or a restore comes before all others for this long. */
const RESCUE_AGE = 30 * DAY
export const MAX_UNNAMED = { count: 100, bytes: 50 * 1024 * 1024 } as const

const newestFirst = (versions: readonly Version[]): Version[] =>
  versions.toSorted((a, b) => b.takenAt - a.takenAt)

export async function listVersions(database: BoardDatabase): Promise<Version[]> {
  return newestFirst(await database.values('versions'))
}

/**
 * The versions to drop. Named ones never are, nor the newest, nor the fullest from before a recent deletion.
 * Age only decides which go when there are too many, so a wrong clock cannot empty the history.
 */
export function surplusVersions(versions: readonly Version[], now: number): Version[] {
  const unnamed = newestFirst(versions.filter(({ reason }) => reason !== 'named'))
  const ageOf = (takenAt: number): number => Math.abs(now - takenAt)
  const beforeLosses = unnamed.filter(({ reason }) => reason !== 'automatic')
  const rescues = beforeLosses.filter(({ takenAt }) => ageOf(takenAt) < RESCUE_AGE)
  const fullest = rescues.toSorted((a, b) => b.shapeCount - a.shapeCount)[0]
  const stretches = new Set<string>()
  const spaced = unnamed.filter(({ takenAt }) => {
    const { stretch } = SPACINGS.find(({ age }) => ageOf(takenAt) < age) ?? SPACINGS[3]
    const key = `${stretch}:${Math.floor(takenAt / stretch)}`
    return !stretches.has(key) && stretches.add(key)
  })
  const kept = new Set([unnamed[0], rescues[0], fullest].filter((version) => version !== undefined))
  let bytes = [...kept].reduce((sum, { size }) => sum + size, 0)
  for (const version of [...rescues, ...spaced, ...beforeLosses, ...unnamed]) {
    if (kept.has(version) || kept.size >= MAX_UNNAMED.count || bytes + version.size > MAX_UNNAMED.bytes)
      continue
    kept.add(version)
    bytes += version.size
  }
  return unnamed.filter((version) => !kept.has(version))
}

/** Stores a version and thins the rest. One that only repeats another, as a second tab's would, is left out. */
export function writeVersion(
  database: BoardDatabase,
  version: Version,
  contents: Uint8Array<ArrayBuffer>,
): Promise<void> {
  return database.write(['versions', 'versionContents'], async (rows) => {
    const others = newestFirst(await rows.values('versions')).filter(({ id }) => id !== version.id)
    const twin = others[0]?.digest === version.digest ? others[0] : undefined
    if (twin && version.reason === 'automatic') return
    const replaced = twin && twin.reason !== 'named' && version.reason !== 'named' ? twin : undefined
    await Promise.all([
      rows.put('versions', version.id, version),
      rows.put('versionContents', version.id, contents),
    ])
    const surplus = surplusVersions([version, ...others.filter((other) => other !== replaced)], Date.now())
    for (const { id } of replaced ? [replaced, ...surplus] : surplus) {
      await Promise.all([rows.delete('versions', id), rows.delete('versionContents', id)])
    }
  })
}

/** The fullest version that a recent wipe has cost the board, if any. History opens on it. */
export function versionBeforeWipe(
  versions: readonly Version[],
  shapeCount: number,
  now: number,
): Version | undefined {
  const past = versions.filter(({ takenAt }) => takenAt <= now)
  const restoredAt = past.find(({ reason }) => reason === 'restore')?.takenAt ?? -Infinity
  const losses = past.filter(
    (version) =>
      version.reason === 'deletion' &&
      version.shapeCount > shapeCount &&
      version.takenAt > restoredAt &&
      now - version.takenAt < RESCUE_AGE,
  )
  const latest = losses[0]?.takenAt ?? 0
  const ofOneWipe = losses.filter(({ takenAt }) => latest - takenAt < HOUR)
  return ofOneWipe.toSorted((a, b) => b.shapeCount - a.shapeCount)[0]
}

export async function nameVersion(database: BoardDatabase, version: Version, name: string): Promise<void> {
  await database.write(['versions'], (rows) =>
    rows.put('versions', version.id, { ...version, reason: 'named', name }),
  )
}

export async function deleteVersion(database: BoardDatabase, { id }: Version): Promise<void> {
  await database.write(['versions', 'versionContents'], (rows) =>
    Promise.all([rows.delete('versions', id), rows.delete('versionContents', id)]),
  )
}
