import type { Admission } from '../gateway/admission'
import type { Arrival, Endpoint, Socket } from '../gateway/ports'
import type { Allowance } from '../protocol/allowance'
import type { Clock } from '../platform/clock'
import { CODE_MILLISECONDS, type JoinCodeCloseReason, type JoinCodeRequest } from '../protocol/join-code'
import { PROTOCOL_VERSION } from '../protocol/limits'
import type { Of } from '../protocol/messages'
import { pack } from '../protocol/wire'
import { Caller, type Part } from './caller'
import { HostedCode } from './hosted-code'

/** The join codes in use. A code lasts only as long as its host's connection. */
export class JoinCodes {
  private readonly open = new Map<string, HostedCode>()
  private readonly callers = new Set<Caller>()
  private isShutDown = false

  constructor(
    private readonly clock: Clock,
    private readonly refusedGuess: () => void,
    private readonly admission?: Admission,
  ) {}

  get size(): number {
    return this.open.size
  }

  connect(socket: Socket, code: string, { guesses, process }: Arrival): Endpoint {
    socket.send(pack({ type: 'challenge', version: PROTOCOL_VERSION, process }))
    const caller: Caller = new Caller(
      socket,
      this.clock,
      (first) => this.introduce(caller, code, first, guesses),
      () => this.callers.delete(caller),
    )
    this.callers.add(caller)
    if (this.isShutDown) caller.close('shutdown')
    return caller
  }

  shutDown(): void {
    this.isShutDown = true
    for (const caller of this.callers) caller.close('shutdown')
  }

  private introduce(
    caller: Caller,
    code: string,
    first: JoinCodeRequest,
    guesses?: Allowance,
  ): Part | JoinCodeCloseReason {
    if (first.type !== 'knock' && first.type !== 'host') return 'invalid'
    // A right code is refused too, or the refusal would tell a guesser as much as an answer.
    if (guesses?.has() === false) {
      this.refusedGuess()
      return 'guessing'
    }
    const hosted = this.open.get(code)
    if (first.type === 'knock' && hosted) return hosted.knock(caller, first.payload)
    // Asking to host a code shows whether it is in use, so that is a guess as well.
    const outcome = first.type === 'host' ? this.host(caller, code, first, guesses) : 'unknown'
    guesses?.take()
    return outcome
  }

  private host(
    caller: Caller,
    code: string,
    request: Of<JoinCodeRequest, 'host'>,
    guesses?: Allowance,
  ): HostedCode | JoinCodeCloseReason {
    const refusal = this.admission?.refusalOf(request.room, request, guesses)
    if (refusal) return refusal
    const earlier = this.open.get(code)
    if (earlier && earlier.claim !== request.claim) return 'taken'
    earlier?.host.close('taken')
    const milliseconds = Math.min(request.milliseconds, CODE_MILLISECONDS)
    const hosted = new HostedCode(caller, request.claim, this.clock, milliseconds, () =>
      this.open.delete(code),
    )
    this.open.set(code, hosted)
    return hosted
  }
}
