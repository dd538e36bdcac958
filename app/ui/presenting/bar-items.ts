/** The commands that have a button of their own in the facilitator's bar, while they can run. */
export const BAR_ITEMS: readonly { readonly command: string }[] = []
