import { SECTIONS, type Command, type Section } from '../../editor/commands/command'

export interface TitledSection {
  readonly name: Section
  readonly title: string
  readonly commands: readonly Command[]
}

/** Commands under their headings, without the headings that have none. */
export function bySection(commands: readonly Command[]): TitledSection[] {
  return (Object.keys(SECTIONS) as Section[])
    .map((name) => ({
      name,
      title: SECTIONS[name](),
      commands: commands.filter((command) => command.section === name),
    }))
    .filter((section) => section.commands.length > 0)
}
