import type { Icon } from './icon'

interface Labelled {
  readonly label: string
  readonly icon?: Icon
}

export interface MenuAction extends Labelled {
  readonly shortcut?: string
  readonly disabled?: boolean
  readonly danger?: boolean
  /** Present on a toggle or a choice. */
  readonly checked?: boolean
  run(): void
}

export interface Submenu extends Labelled {
  readonly groups: MenuGroups
}

export type MenuItem = MenuAction | Submenu

/** Items, with a line between each group and the next. Empty groups and submenus are left out. */
export type MenuGroups = readonly (readonly MenuItem[])[]

export function withoutEmpty(groups: MenuGroups): MenuGroups {
  return groups
    .map((group) => group.filter((item) => !('groups' in item) || withoutEmpty(item.groups).length > 0))
    .filter((group) => group.length > 0)
}
