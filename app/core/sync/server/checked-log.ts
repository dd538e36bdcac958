import type { Of, ServerMessage } from '../../../../signaling/protocol/messages'
import { checkAhead, type SignatureCheck } from '../../access/envelope'
import type { Access } from '../../access/keys'

type LogMessage = Of<ServerMessage, 'entry' | 'ack' | 'replay'>

/** With more waiting than this, the other thread has stalled and is not waited for. */
const MAX_WAITING = 200

let check: SignatureCheck | undefined

/** For a platform that has another thread. Without it, a signature is checked as its envelope is opened. */
export function checkHallsWith(elsewhere: SignatureCheck | undefined): void {
  check = elsewhere
}

/** Holds the relay log's messages back, in order, while another thread checks their signatures. */
export class CheckedLog {
  private readonly waiting: { readonly message: LogMessage; isReady: boolean }[] = []

  constructor(
    private readonly access: Access,
    private readonly deliver: (message: LogMessage) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Only a hall has changes enough to be worth the thread and the wait. */
  receive(message: LogMessage, isHall: boolean): void {
    const held = { message, isReady: true }
    this.waiting.push(held)
    if (isHall && check && message.type === 'entry') {
      held.isReady = false
      checkAhead(this.access, message.envelope, check)
        .finally(() => {
          held.isReady = true
          this.release()
        })
        .catch(this.onError)
    }
    if (this.waiting.length > MAX_WAITING) this.flush()
    else this.release()
  }

  flush(): void {
    for (const held of this.waiting) held.isReady = true
    this.release()
  }

  private release(): void {
    for (let next = this.waiting[0]; next?.isReady; next = this.waiting[0]) {
      this.waiting.shift()
      this.deliver(next.message)
    }
  }
}
