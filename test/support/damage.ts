import fc from 'fast-check'

/** Sound bytes with a few changed, added or taken out, among the first `within`. */
export function damaged(sound: Uint8Array, within = sound.length): fc.Arbitrary<Uint8Array> {
  const byte = fc.oneof(fc.nat(255), fc.nat(10), fc.constantFrom(0x7f, 0x80, 0xff))
  const harm = fc.tuple(
    fc.noBias(fc.nat(within - 1)),
    fc.constantFrom('change', 'change', 'change', 'add', 'cut'),
    byte,
  )
  return fc.array(harm, { minLength: 1, maxLength: 3 }).map((harms) => {
    const bytes = [...sound]
    for (const [at, how, value] of harms)
      bytes.splice(at, how === 'add' ? 0 : 1, ...(how === 'cut' ? [] : [value]))
    return Uint8Array.from(bytes)
  })
}
