import { mount, type Component } from 'svelte'
import { loadOnDemand } from '../kit/on-demand'

/** Shows `/join`, `/take` or `/doctor`, none of which opens a board. */
export async function showPage(name: string): Promise<void> {
  const page = await loadOnDemand((): Promise<{ default: Component }> => {
    if (name === 'take') return import('../kiosk/TakePage.svelte')
    return name === 'join' ? import('./JoinPage.svelte') : import('../doctor/DoctorPage.svelte')
  })
  if (page) mount(page.default, { target: document.body })
}
