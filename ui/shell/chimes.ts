import type { Attention } from '../../shared/chats';
import { rpc } from './rpc';

/** In hertz. A reply rises, an error falls, and whatever waits for the user knocks twice first. */
const needsYou = [880, 880, 1175];
const tunes: Record<Attention['kind'], number[]> = {
  reply: [659, 988],
  error: [392, 277],
  approval: needsYou,
  question: needsYou,
  pause: needsYou,
  dialog: needsYou,
  stop: [],
};

const BEAT_SECONDS = 0.12;
const RING_SECONDS = 0.3;
const VOLUME = 0.12;

/** Plays a chime for each call for attention, until the signal is aborted. */
export function playChimes(signal: AbortSignal): void {
  if (signal.aborted) return;
  let audio: AudioContext | undefined;

  function unlock(): void {
    audio ??= new AudioContext();
    // A refusal leaves it suspended, and the next click or key asks again.
    if (audio.state !== 'running') audio.resume().catch(() => {});
  }

  // In the capture phase, because dialogs stop some keys.
  document.addEventListener('click', unlock, { capture: true, signal });
  document.addEventListener('keydown', unlock, { capture: true, signal });
  if (navigator.userActivation?.hasBeenActive) unlock();

  const unsubscribe = rpc.on('chat/attention', ({ kind }) => {
    // A suspended context would keep the notes, and play them whenever it resumes.
    if (audio?.state !== 'running') return;
    for (const [beat, pitch] of tunes[kind].entries()) ring(audio, pitch, audio.currentTime + beat * BEAT_SECONDS);
  });

  signal.addEventListener('abort', () => {
    unsubscribe();
    void audio?.close();
  });
}

function ring(audio: AudioContext, frequency: number, at: number): void {
  const tone = new OscillatorNode(audio, { frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(VOLUME, at + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.0001, at + RING_SECONDS);
  tone.connect(envelope).connect(audio.destination);
  tone.start(at);
  tone.stop(at + RING_SECONDS);
}
