/** The commands that work on boards. They are in app/node, and the server only lists them in its help. */
export const BOARD_COMMANDS = {
  new: 'make a shared board, and print its links',
  import: 'add files to a board',
  export: 'write a board to a file',
  keep: 'stay on boards or teams as a member, with a backup file for each board',
  convert: 'turn one file into another, with no server',
} as const

export type BoardCommandName = keyof typeof BOARD_COMMANDS
