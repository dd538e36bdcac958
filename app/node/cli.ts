#!/usr/bin/env node
import type { Command } from 'commander'
import type { BoardCommandName } from '../../signaling/platform/board-commands'

/** Each command loads only its own code, and the server none of it. */
const COMMANDS: Record<BoardCommandName, () => Promise<{ command: Command }>> = {
  new: () => import('./commands/new'),
  import: () => import('./commands/import'),
  export: () => import('./commands/export'),
  keep: () => import('./commands/keep'),
  convert: () => import('./commands/convert'),
}

const [name = '', ...rest] = process.argv.slice(2)
if (Object.hasOwn(COMMANDS, name)) {
  const { command } = await COMMANDS[name as BoardCommandName]()
  await command.parseAsync(rest, { from: 'user' })
} else {
  await import(/* @vite-ignore */ new URL('../server/cli.js', import.meta.url).href)
}
