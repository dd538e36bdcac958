import { mount } from 'svelte'
import { loadOnDemand } from '../kit/on-demand'

/** Shows `/join` or `/doctor`, neither of which opens a board. */
export async function showPage(name: string): Promise<void> {
  const page = await loadOnDemand(() =>
    name === 'join' ? import('./JoinPage.svelte') : import('../doctor/DoctorPage.svelte'),
  )
  if (page) mount(page.default, { target: document.body })
}
