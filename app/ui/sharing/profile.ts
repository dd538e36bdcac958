import { atom } from 'nanostores'
import { t } from '../../core/language/translate'
import { MAX_NAME_LENGTH, Profile } from '../../core/sync/presence/profile'
import { remember } from '../kit/remembered'

/** The palette's colours that tell people apart, each with its name. */
export const personalColors = (): { value: string; label: string }[] => [
  { value: 'red', label: t('Red') },
  { value: 'orange', label: t('Orange') },
  { value: 'yellow', label: t('Yellow') },
  { value: 'green', label: t('Green') },
  { value: 'teal', label: t('Teal') },
  { value: 'blue', label: t('Blue') },
  { value: 'violet', label: t('Violet') },
  { value: 'pink', label: t('Pink') },
]

/** How others see the person at this browser. `restoreProfile` fills it. */
export const profile = atom<Profile>({ name: '', color: 'blue' })

const anyOf = <Item>(items: readonly Item[]): Item => items[Math.floor(Math.random() * items.length)] as Item

function friendlyNames(): string[] {
  // Lists, so that each language can choose words that go together.
  const traits = t(
    'Brave, Bright, Calm, Clever, Curious, Eager, Gentle, Jolly, Kind, Lively, Lucky, Merry, Nimble, Quiet, Sunny, Swift',
  )
  const animals = t(
    'Alpaca, Badger, Dolphin, Falcon, Gecko, Heron, Ibex, Koala, Lynx, Marmot, Otter, Panda, Robin, Seal, Tiger, Wren',
  )
  return traits
    .split(', ')
    .flatMap((trait) => animals.split(', ').map((animal) => t('{trait} {animal}', { trait, animal })))
}

/** Whether a name is one that the app gives, and so none that a person chose. */
export const isMadeUp = (name: string): boolean => friendlyNames().includes(name)

/** Reads the name and colour that this browser has, and gives it some on a first visit. */
export function restoreProfile(): void {
  remember('profile', profile, Profile)
  if (!profile.get().name) profile.set({ name: anyOf(friendlyNames()), color: anyOf(personalColors()).value })
}

/** A blank name changes nothing. */
export function rename(typed: string): void {
  const name = typed.trim().slice(0, MAX_NAME_LENGTH)
  if (name) profile.set({ ...profile.get(), name })
}
