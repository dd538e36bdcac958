import { onGesture } from '../kit/gestures'

const PITCHES = [880, 1175]
const RINGING_MILLISECONDS = 1500

/**
 * Gives what plays two soft notes. Safari lets sound start only within a gesture, and a timer ends outside one, so
 * the sound is started at the first gesture at which `mayBeNeeded`, and then rests until it is.
 */
export function prepareChime(mayBeNeeded: () => boolean): () => Promise<void> {
  let audio: AudioContext | undefined
  let isRinging = false
  const untilAllowed = new AbortController()

  async function wake(): Promise<AudioContext> {
    audio ??= new AudioContext()
    await audio.resume()
    untilAllowed.abort()
    return audio
  }

  const rest = (): unknown => isRinging || audio?.suspend()
  // Other browsers remember an earlier gesture, and starting sound would hold up a phone's first tap.
  if (navigator.vendor.startsWith('Apple'))
    onGesture(() => mayBeNeeded() && void wake().then(rest, console.warn), untilAllowed.signal)

  return async () => {
    isRinging = true
    setTimeout(() => {
      isRinging = false
      rest()
    }, RINGING_MILLISECONDS)
    const awake = await wake().catch(console.warn)
    // On a page that nobody has touched, waking waits for a gesture, and by then the moment has passed.
    if (!awake || !isRinging) return
    PITCHES.forEach((frequency, index) => {
      const at = awake.currentTime + index * 0.25
      const [tone, volume] = [new OscillatorNode(awake, { frequency }), new GainNode(awake, { gain: 0 })]
      volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.9)
      tone.connect(volume).connect(awake.destination)
      tone.start(at)
      tone.stop(at + 0.9)
    })
  }
}
