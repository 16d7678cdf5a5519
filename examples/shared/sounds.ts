import { find } from './page.js';

/** A slide from one pitch to another. */
type Tone = readonly [fromHertz: number, toHertz: number, seconds: number, wave?: OscillatorType];

export interface Sounds<Name> {
  toggleMute(): void;
  play(names: readonly Name[]): void;
}

const MUTED = 'examples-muted';

/** A sound for each of a game's events, and the page's mute button, which all the games remember. */
export function createSounds<Name extends string>(tones: Record<Name, Tone>): Sounds<Name> {
  let audio: AudioContext | undefined;
  let muted = false;

  // A browser lets sound begin only from a key or a tap.
  for (const type of ['keydown', 'pointerup']) {
    addEventListener(type, () => {
      audio ??= new AudioContext();
      audio.resume();
    });
  }

  function sound([from, to, seconds, type = 'triangle']: Tone): void {
    if (audio?.state !== 'running') return;
    const end = audio.currentTime + seconds;
    const oscillator = new OscillatorNode(audio, { type, frequency: from });
    const volume = new GainNode(audio, { gain: 0.12 });
    oscillator.frequency.exponentialRampToValueAtTime(to, end);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start();
    oscillator.stop(end);
  }

  function setMuted(now: boolean): void {
    muted = now;
    find('#mute').ariaPressed = `${muted}`;
  }

  function toggleMute(): void {
    setMuted(!muted);
    try {
      localStorage.setItem(MUTED, `${muted}`);
    } catch {
      // With storage full or forbidden, the choice lasts until the page closes.
    }
  }

  function recallMute(): void {
    try {
      setMuted(localStorage.getItem(MUTED) === 'true');
    } catch {
      // Storage is forbidden.
    }
  }

  find('#mute').onclick = toggleMute;
  addEventListener('storage', ({ key }) => key === MUTED && recallMute());
  recallMute();

  return {
    toggleMute,
    play(names) {
      if (!muted) for (const name of names) sound(tones[name]);
    },
  };
}
