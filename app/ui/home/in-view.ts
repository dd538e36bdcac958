import type { Attachment } from 'svelte/attachments'

/** Calls back the first time that an element scrolls into view. */
export function onceInView(seen: () => void): Attachment {
  return (element) => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return
      observer.disconnect()
      seen()
    })
    observer.observe(element)
    return () => observer.disconnect()
  }
}
