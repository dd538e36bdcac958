const PITCHES = [880, 1175]

/** Two soft notes. A browser stays silent until its page has been touched. */
export function chime(): void {
  if (!navigator.userActivation.hasBeenActive) return
  const audio = new AudioContext()
  PITCHES.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.25
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })]
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.9)
    tone.connect(volume).connect(audio.destination)
    tone.start(at)
  })
  setTimeout(() => void audio.close(), 1500)
}
