import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client'
import type { Happening, Standing } from './gateway/ports'

export interface Metrics {
  readonly registry: Registry
  relayed(bytes: number): void
  refused(limit: string): void
  evicted(): void
  observe(event: Standing & Happening): void
}

type Levels = Record<
  'rooms' | 'channels' | 'joinCodes' | 'bufferedBytes' | 'heldBytes' | 'heldBoards',
  number
>

export function createMetrics(levels: () => Levels): Metrics {
  const registry = new Registry()
  collectDefaultMetrics({ register: registry })
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `meshboard_${name}`,
    help,
    registers: [registry],
  })
  function gauge(name: string, help: string, level: keyof Levels): void {
    const metric: Gauge = new Gauge({ ...named(name, help), collect: () => metric.set(levels()[level]) })
  }
  gauge('rooms', 'Rooms with a member.', 'rooms')
  gauge('channels', 'Open connections.', 'channels')
  gauge('join_codes', 'Join codes in use.', 'joinCodes')
  gauge('buffered_bytes', 'Memory held in relay logs and socket buffers.', 'bufferedBytes')
  gauge('held_bytes', 'Memory taken by the shared boards that are held.', 'heldBytes')
  gauge('held_boards', 'Shared boards that are held.', 'heldBoards')
  const evictions = new Counter(named('evictions_total', 'Held boards dropped to make space for others.'))
  const refusals = new Counter({
    ...named('refusals_total', 'Callers turned away by a limit.'),
    labelNames: ['limit'],
  })
  const relayBytes = new Counter(named('relay_bytes_total', 'Bytes of content received for relaying.'))
  const gaps = new Counter(
    named('sequence_gaps_total', 'Gaps in the relay log that clients asked to have filled.'),
  )
  const denials = new Counter(named('renewal_denials_total', 'Lease renewals refused by a rate limit.'))
  const oversized = new Counter(
    named('snapshots_over_budget_total', 'Changes and pictures that there was no space to hold.'),
  )
  const closes = new Counter({ ...named('closes_total', 'Closed channels.'), labelNames: ['reason'] })
  const reconnects = new Histogram({
    ...named(
      'reconnect_duration_seconds',
      'Time from losing a connection to rejoining, as clients report it.',
    ),
    buckets: exponentialBuckets(0.25, 2, 10),
  })
  const replays = new Histogram({
    ...named('replay_size_bytes', 'Size of each replay.'),
    buckets: exponentialBuckets(256, 4, 9),
  })

  return {
    registry,
    relayed: (bytes) => relayBytes.inc(bytes),
    refused: (limit) => refusals.inc({ limit }),
    evicted: () => evictions.inc(),
    observe(event) {
      if (event.event === 'gap') gaps.inc()
      if (event.event === 'renewal_denied') denials.inc()
      if (event.event === 'snapshot_over_budget') oversized.inc()
      if (event.event === 'closed') closes.inc({ reason: event.close_reason ?? 'left' })
      if (event.event === 'replayed') replays.observe(event.bytes)
      if (event.event === 'joined' && event.offline_ms !== null) reconnects.observe(event.offline_ms / 1000)
    },
  }
}
