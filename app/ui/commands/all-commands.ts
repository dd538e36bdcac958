import type { CommandTable } from '../../editor/commands/table'

/** Holds back a part that lists commands until the late ones are there. */
export async function withAllCommands<Module>(
  commands: Pick<CommandTable, 'complete'>,
  loading: Promise<Module>,
): Promise<Module> {
  const [module] = await Promise.all([loading, commands.complete()])
  return module
}
