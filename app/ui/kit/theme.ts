import { atom, computed } from 'nanostores'
import { picklist } from 'valibot'
import { CANVAS_COLOR, type Theme } from '../../core/board/palette'
import { prefersDark } from './media'
import { remember } from './remembered'

export const THEME_CHOICES = ['system', 'light', 'dark'] as const
export type ThemeChoice = (typeof THEME_CHOICES)[number]

export const themeChoice = atom<ThemeChoice>('system')

export const theme = computed([themeChoice, prefersDark], (choice, dark): Theme => {
  if (choice !== 'system') return choice
  return dark ? 'dark' : 'light'
})

/** Restores the chosen theme, and keeps the page in step with it. */
export function applyTheme(): void {
  remember('theme', themeChoice, picklist(THEME_CHOICES))
  theme.subscribe((current) => {
    document.documentElement.dataset.theme = current
    document.querySelector('meta[name="theme-color"]')?.setAttribute('content', CANVAS_COLOR[current])
  })
}
