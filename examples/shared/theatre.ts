import { type Definitions, type Source, TickwiseError } from 'tickwise';
import { run } from 'tickwise/dom';
import { loadRecording, type Recorder, type Recording, type Simulation, simulate, verify } from 'tickwise/replay';
import { navigate } from 'tickwise/ui';
import { offerFile, onFile } from './files.js';
import { find, setText } from './page.js';
import './theatre.css';

export interface TheatreOptions<Game, Of extends Definitions> {
  /** For the downloaded file. */
  readonly name: string;
  readonly source: Source;
  /** A function, because a hot reload replaces the rules. */
  sim(): Simulation<Of, Game>;
  draw(game: Game, alpha: number): void;
  /** The live game should pause, and leave the canvas alone, while a replay is on. */
  onToggle(watching: boolean): void;
}

export interface Theatre {
  readonly watching: boolean;
  /** The run that the watch and download buttons stand for. */
  offer(recorder: Recorder): void;
  /** Plays that run. */
  watch(): void;
  close(): void;
}

/** In milliseconds. A file that is cut short still plays up to its last whole chunk, so the games keep chunks short. */
export const CHUNK_EVERY = 5000;

const BUTTONS = `
  <p class="row">
    <button id="replay-watch" disabled>Watch replay</button>
    <button id="replay-download" disabled>Download</button>
  </p>
  <p>Drop a downloaded run on the page to watch it, or <button class="link" id="open-file">open one</button>.</p>`;

const BAR = `
  <p id="notice" role="alert"></p>
  <div id="replay-bar" role="group" aria-label="Replay" hidden>
    <input type="range" aria-label="Position" min="0">
    <button id="replay-play" autofocus></button>
    <button id="replay-speed" title="Speed"></button>
    <span id="replay-time"></span>
    <button id="replay-close">Close</button>
  </div>`;

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

/** Adds watch, download and drop-a-file to a game's page. */
export function createTheatre<Game, Of extends Definitions>(options: TheatreOptions<Game, Of>): Theatre {
  find('#replays').insertAdjacentHTML('beforeend', BUTTONS);
  find('.stage').insertAdjacentHTML('beforeend', BAR);
  const slider = find<HTMLInputElement>('#replay-bar input');
  let noticeTimer = 0;
  let offered: Recorder | undefined;
  let showing: { stop(): void } | undefined;

  function watch(recording: Recording): void {
    const playback = simulate(recording, options.sim());
    playback.skipPauses = true;
    showing?.stop();
    slider.max = `${playback.length}`;

    function toggle(): void {
      if (loop.paused || playback.ended) loop.resume();
      else loop.pause();
      if (playback.ended) playback.seek(0);
    }

    // A playback ticks as an input does, so the same loop drives it.
    const loop = run(playback, {
      tick() {},
      render(alpha) {
        options.draw(playback.world, playback.ended ? 1 : alpha);
        slider.valueAsNumber = playback.position;
        setText('#replay-play', playback.ended ? 'Again' : loop.paused ? 'Play' : 'Pause');
        setText('#replay-speed', `${playback.speed}×`);
        setText('#replay-time', playback.inPause ? 'Paused' : seconds(playback.time));
      },
    });
    slider.oninput = () => playback.seek(slider.valueAsNumber);
    find('#replay-speed').onclick = () => {
      playback.speed = playback.speed < 4 ? playback.speed * 2 : 0.5;
    };
    find('#replay-play').onclick = toggle;
    show(loop);
  }

  /** Shows a message over the game for a while. On a phone the game may have been scrolled away. */
  function tell(message: string): void {
    setText('#notice', message);
    scrollTo(0, 0);
    clearTimeout(noticeTimer);
    noticeTimer = window.setTimeout(() => setText('#notice', ''), 8000);
  }

  function show(replay: typeof showing): void {
    showing = replay;
    find('#replay-bar').hidden = !replay;
    tell('');
    options.onToggle(!!replay);
  }

  function close(): void {
    if (!showing) return;
    showing.stop();
    show(undefined);
  }

  function open(file: Uint8Array, name: string): void {
    const recording = loadRecording(file, { recover: true });
    if (!recording.complete && !recording.length) {
      tell(`Cannot play ${name}. It is cut short, and nothing of the run is left.`);
      return;
    }
    const verdict = verify(recording, options.sim());
    watch(recording);
    if (!verdict.ok) tell(`${name} was played under other rules, and differs at tick ${verdict.tick}.`);
    else if (!recording.complete) tell(`${name} is cut short. These are its first ${seconds(recording.duration)}.`);
  }

  const watchOffered = (): void => offered && watch(loadRecording(offered.save()));
  find('#replay-watch').onclick = watchOffered;
  find('#replay-download').onclick = () => offered && offerFile(offered.save(), `${options.name}.tickwise`);
  find('#replay-close').onclick = close;
  navigate(find('#replay-bar'), options.source, { onBack: close });
  onFile(find('#open-file'), (file, name) => {
    try {
      open(file, name);
    } catch (error) {
      if (!(error instanceof TickwiseError)) throw error;
      tell(`Cannot play ${name}. ${error.code === 'mismatch' ? 'It is a run of another game.' : error.message}`);
    }
  });

  return {
    get watching() {
      return !!showing;
    },
    offer(recorder) {
      offered = recorder;
      for (const id of ['#replay-watch', '#replay-download']) find<HTMLButtonElement>(id).disabled = false;
    },
    watch: watchOffered,
    close,
  };
}
