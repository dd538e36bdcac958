/** Sixty words a minute. */
export const KEY_MILLISECONDS = 200

export const wordsOf = (keys: number): string => ''.padEnd(keys - 1, 'what went well and ') + 'x'
