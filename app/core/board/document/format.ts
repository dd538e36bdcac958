/** The format of the documents that this app writes. It reads this one and all earlier ones. */
export const FORMAT = 2
