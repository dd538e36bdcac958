/** Apple's browsers give an app on the home screen, or in the Dock, storage of its own. Only they have this property. */
export const hasHomeScreenApps = (): boolean => 'standalone' in navigator

export function linkManifest(href: string): void {
  document.head.append(Object.assign(document.createElement('link'), { rel: 'manifest', href }))
}

/**
 * The manifest starts the app on the list of boards, which in storage of its own would be empty. Without a manifest,
 * Safari starts it at the address that it was added from. Safari keeps the first that it meets, so the page names none.
 */
export function offerInstalling(): void {
  if (!hasHomeScreenApps()) linkManifest('manifest.webmanifest')
}
