import fc from 'fast-check'

export const small = (max) => fc.noBias(fc.nat(max))
export const oneOf = (...values) => fc.noBias(fc.constantFrom(...values))

/** One of the keys, each as often as its weight says. */
export const weighted = (weights) =>
  oneOf(...Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)))
