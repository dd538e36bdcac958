/** The commands that work on boards. They are in app/node, and the server only lists them in its help. */
export const BOARD_COMMANDS = {
  convert: 'turn one file into another, with no server',
} as const

export type BoardCommandName = keyof typeof BOARD_COMMANDS
