import type { Cancel, Clock } from '../platform/clock'

/** Things kept in memory for a while, within a total size. The oldest goes first. */
export class ExpiringCache<Value> {
  private readonly kept = new Map<string, { value: Value; bytes: number; cancel: Cancel }>()
  private bytes = 0

  constructor(
    private readonly clock: Clock,
    private readonly milliseconds: number,
    private readonly maxBytes: number,
  ) {}

  keep(key: string, value: Value, bytes: number): void {
    this.take(key)
    this.kept.set(key, { value, bytes, cancel: this.clock.after(this.milliseconds, () => this.take(key)) })
    this.bytes += bytes
    for (const oldest of this.kept.keys()) {
      if (this.bytes <= this.maxBytes) break
      this.take(oldest)
    }
  }

  peek(key: string): Value | undefined {
    return this.kept.get(key)?.value
  }

  take(key: string): Value | undefined {
    const entry = this.kept.get(key)
    entry?.cancel()
    this.kept.delete(key)
    this.bytes -= entry?.bytes ?? 0
    return entry?.value
  }

  clear(): void {
    for (const key of this.kept.keys()) this.take(key)
  }
}
