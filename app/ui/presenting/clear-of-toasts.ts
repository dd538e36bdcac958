import { computed } from 'nanostores'
import type { Presenting } from '../../workshop/presenting/presenting'
import { freeFloor } from '../chrome/free-area'

/** While a slide is shown here, messages take their room from the free area, so that the slide fits above them. */
export function keepSlidesClearOfToasts({ slides, following }: Presenting): void {
  const showsSlide = computed([slides.current, following.presenter], (own, other) => !!(own ?? other))
  function measure(): void {
    const box = document.getElementById('toasts')?.getBoundingClientRect()
    // Over a dialog they are at the top.
    const isAtFoot = !!box && box.height > 0 && box.top > innerHeight / 3
    freeFloor.set(showsSlide.get() && isAtFoot ? box.top - 8 : Infinity)
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(measure))
  showsSlide.subscribe((isShown) => {
    const toasts = document.getElementById('toasts')
    if (isShown && toasts) observer.observe(toasts)
    else observer.disconnect()
    measure()
  })
}
