import { Signs } from '../../workshop/signs'
import type { Leading } from '../../workshop/leading/leading'
import type { WorkshopHost } from '../chrome/workshop-host'
import { startLeading } from '../leading/start'
import { startWorking } from '../working/start'

/** A board whose visitors come and go takes no part in votes or private writing. */
export function startWorkshop(host: WorkshopHost, { takesPart = true } = {}): Leading {
  const signs = new Signs(host.sharing, Date.now)
  // First, so that a slide's mask covers the pins too.
  if (takesPart) startWorking(host, signs)
  return startLeading(host, signs)
}
