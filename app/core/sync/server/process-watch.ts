import type { Ports } from '../ports'

const HEARTBEATS_PER_CHECK = 3

/**
 * Notices when a proxy has begun to send a path to another process than the one that a socket is on. When a lost
 * process came back, newcomers would otherwise meet there, apart from those who had moved to its stand-in.
 */
export class ProcessWatch {
  private heartbeats = 0

  constructor(
    private readonly ports: Pick<Ports, 'processAt'>,
    private readonly path: string,
    /** As the socket's greeting named it. Without a proxy there is none. */
    private readonly process: string | undefined,
    private readonly onMoved: () => void,
  ) {}

  heartbeat(): void {
    if (!this.process || ++this.heartbeats % HEARTBEATS_PER_CHECK !== 0) return
    void this.ports
      .processAt?.(this.path)
      .then((process) => process && process !== this.process && this.onMoved())
  }
}
