import { Option, type Command } from 'commander'
import type { JoinOptions } from '../join-board'
import type { Run } from './command'
import { Failure } from './failure'

export interface MemberOptions {
  readonly name: string
  readonly accessCode?: string
}

export const LINK_HELP = 'in quotes, or - to read it from MESHBOARD_LINK, which other users cannot see'

/** Adds the flags of a command that joins a board. */
export function withMemberOptions(command: Command, name = 'Command line'): Command {
  return command
    .option('--name <name>', 'what the people on the board see this as', name)
    .addOption(new Option('--access-code <code>', 'for a server that has one').env('MESHBOARD_ACCESS_CODE'))
}

/** The link that an argument stands for. */
export function linkIn(argument: string): string {
  const link = argument === '-' ? process.env.MESHBOARD_LINK?.trim() : argument
  if (!link) throw new Failure('usage', 'MESHBOARD_LINK is not set, so - stands for no link.')
  return link
}

export function joinOptionsOf(command: Command, run: Run): JoinOptions {
  const { name, accessCode } = command.opts<MemberOptions>()
  return { name, accessCode, signal: run.signal, onProgress: (step) => void run.step(step) }
}
