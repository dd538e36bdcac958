import type { Traces } from '../board/document/shape-store'
import type { Stamp } from '../board/document/stamps'

/** The person at this device. */
export interface Me {
  /** The device's public key. */
  readonly device: string
  readonly name: string
}

export const isBy = ({ device }: Stamp, me: Pick<Me, 'device'>): boolean =>
  device !== '' && me.device.startsWith(device)

/** Who has written on a board, as its stamps tell. */
export class People {
  /** What this person is called, and was called here before. */
  readonly myNames: ReadonlySet<string>
  private readonly latest = new Map<string, Stamp>()

  constructor(
    { stamps }: Pick<Traces, 'stamps'>,
    private readonly me: Me,
  ) {
    const myNames = new Set([me.name])
    for (const stamp of [...stamps.byTab().values()].flat()) {
      if (isBy(stamp, me)) myNames.add(stamp.name)
      if (stamp.at >= (this.latest.get(stamp.device)?.at ?? 0)) this.latest.set(stamp.device, stamp)
    }
    this.myNames = myNames
  }

  /** What a stamp's maker is called now. People often give their name only after their first change. */
  nameOf(stamp: Stamp): string {
    return isBy(stamp, this.me) ? this.me.name : (this.latest.get(stamp.device) ?? stamp).name
  }

  /** Everyone else, the last to write first. */
  others(): string[] {
    const stamps = [...this.latest.values()].filter((stamp) => stamp.name && !isBy(stamp, this.me))
    return [...new Set(stamps.sort((a, b) => b.at - a.at).map(({ name }) => name))]
  }
}
