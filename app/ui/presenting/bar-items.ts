import type { CommandTable } from '../../editor/commands/table'
import { listMenu } from '../commands/menus'
import type { MenuGroups } from '../kit/menu'

/** The commands that have a button of their own in the facilitator's bar, while they can run and there is room. */
export const BAR_ITEMS: readonly { readonly command: string }[] = [
  { command: 'work.summary' },
  { command: 'lead.present' },
]

/** The bar's menus. Each group holds the commands whose ids begin alike. */
const MENUS = {
  activities: ['work.', 'sort.'],
  room: ['join-code.', 'lead.'],
}
export type BarMenu = keyof typeof MENUS

export function barMenu(commands: CommandTable, menu: BarMenu): MenuGroups {
  const ids = commands.all().map(({ id }) => id)
  return MENUS[menu].flatMap((prefix) =>
    listMenu(
      commands,
      ids.filter((id) => id.startsWith(prefix)),
    ),
  )
}
