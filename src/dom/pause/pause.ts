import { anything, flag, ofType, refuse, shape, text } from '../../core/check/rules.js';
import type { Definitions, NamesWith } from '../../core/definition.js';
import { mapperOf } from '../../core/input/parts.js';
import { actionOf } from '../../core/player/actions.js';
import { inputsOf } from '../../core/player/live.js';
import { type Bindable, playerOf } from '../../core/player/player.js';
import { hears, isMove } from '../../core/source/control.js';
import { hubOf, type Listener, type Source } from '../../core/source/source.js';
import { throwLater } from '../../core/throw-later.js';
import type { BrowserSource } from '../browser.js';
import { keepPolled } from '../polling.js';
import { standStill } from './stand-still.js';
import { bindsToggle, toggles } from './toggles.js';

/** The ways of losing the player: the window's focus, a hidden tab, a pad, the pointer lock, the controls menu. */
const LOSSES = ['blur', 'hidden', 'pad', 'pointerLock', 'menu'] as const;

type PauseReason = 'action' | 'set' | (typeof LOSSES)[number];

export interface PauseOptions<Of extends Definitions = Definitions> {
  /** The button that toggles it. Default: Escape and PadStart. */
  readonly action?: NamesWith<Of, { pressed: boolean }>;
  onChange?(paused: boolean, reason: PauseReason): unknown;
  /** `false` keeps the game running through that. */
  readonly on?: { readonly [Loss in (typeof LOSSES)[number]]?: boolean };
  /** For a list of players that is still empty: where they will come from. */
  readonly source?: Source;
}

export interface Pause {
  readonly paused: boolean;
  set(paused: boolean): void;
  /** Ends a pause that lasts, with no call of `onChange`, and stops listening. It ends with a lone player too. */
  dispose(): void;
}

interface FollowedPlayer {
  setHeld(held: boolean): void;
  /** Frees the player, and stops following it. */
  leave(): void;
}

/** In milliseconds. Firefox sends the Escape that ends a pointer lock as a key too, and that must not resume. */
const LOCK_ESCAPE = 100;

/** A press made just before the pause has reached no tick, and now never will. */
function countWaiting(input: object): void {
  const mapper = mapperOf(input);
  for (const { lanes } of mapper.actions) for (const lane of lanes) mapper.input.dropped += lane.waiting;
}

/** Stops the game for its players. `players` is controls, an input, or a list of them that may change in place. */
export function createPause<Of extends Definitions>(
  players: Bindable<Of> | readonly Bindable<Of>[],
  options: PauseOptions<NoInfer<Of>> = {},
): Pause {
  const on = shape(Object.fromEntries(LOSSES.map((loss) => [loss, flag])));
  shape({ action: text, onChange: ofType('function'), on, source: anything })(options, 'pause options');
  const action = options.action as string | undefined;
  const targets = (Array.isArray(players) ? players : [players]) as readonly Bindable[];
  const sources = [
    ...targets.flatMap((target) => playerOf(target).sources),
    ...(options.source ? [options.source] : []),
  ];
  if (!sources.length) refuse('players', players, 'a list of at least one. Add `source` to the options of createPause');
  for (const target of action === undefined ? [] : targets) {
    if (actionOf(target, action as string).definition.type.shape !== 'button') refuse('action', action, 'a button');
  }

  const hubs = [...new Set(sources.map(hubOf))];
  const followed = new Map<Bindable, FollowedPlayer>();
  let paused = false;
  let disposed = false;
  let lockLostAt = -Infinity;

  function follow(target: Bindable): FollowedPlayer {
    const player = playerOf(target);
    const hold = { target, action, held: false };
    const stopObserving = player.observe({
      menuOpened: () => lose('menu'),
      changed() {
        const isGone = player.disposed || (target !== player.handle && !inputsOf(target).length);
        if (isGone && target === players) dispose();
        // The controls may make more inputs while the pause lasts.
        if (hold.held) for (const input of inputsOf(target)) standStill(input);
      },
    });
    const otherPauses = (): typeof player.pauses => player.pauses.filter((other) => other !== hold);
    return {
      setHeld(held) {
        if (held === hold.held && player.pauses.includes(hold)) return;
        player.change(() => {
          if (held) for (const input of inputsOf(target)) countWaiting(input);
          hold.held = held;
          player.pauses = [...otherPauses(), hold];
        });
      },
      leave() {
        stopObserving();
        player.change(() => {
          player.pauses = otherPauses();
        });
      },
    };
  }

  function sync(): void {
    for (const target of disposed ? [] : targets) if (!followed.has(target)) followed.set(target, follow(target));
    for (const [target, player] of followed) {
      if (!disposed && targets.includes(target)) {
        player.setHeld(paused);
      } else {
        followed.delete(target);
        player.leave();
      }
    }
  }

  function set(next: boolean, reason: PauseReason): void {
    if (next === paused || disposed) return;
    paused = next;
    sync();
    options.onChange?.(next, reason);
  }

  /** These come from inside a source or a menu, whose work an error in the game's callback must not cut short. */
  function setSafely(next: boolean, reason: PauseReason): void {
    try {
      set(next, reason);
    } catch (error) {
      throwLater(error);
    }
  }

  function lose(what: (typeof LOSSES)[number]): void {
    if (options.on?.[what] !== false && targets.length) setSafely(true, what);
  }

  const listener: Listener = {
    hear(control, change) {
      if (isMove(change)) return false;
      if (targets.length !== followed.size || targets.some((target) => !followed.has(target))) sync();
      if (change !== 'pressed' || !targets.some((target) => toggles(target, action, control))) return false;
      if (control.info.name !== 'Escape' || performance.now() - lockLostAt > LOCK_ESCAPE) setSafely(!paused, 'action');
      return true;
    },
    plugged(device) {
      if (device.kind === 'pad' && !device.connected && targets.some((target) => hears(target, device))) lose('pad');
    },
    claims: (control, shortcut) => targets.some((target) => toggles(target, action, control, shortcut)),
    binds: (test) => targets.some((target) => bindsToggle(target, action, test)),
  };

  const page =
    (sources as BrowserSource[]).find(({ element }) => element)?.element.ownerDocument ?? globalThis.document;
  const ended = new AbortController();
  const { signal } = ended;
  page?.defaultView?.addEventListener('blur', () => lose('blur'), { signal });
  page?.addEventListener('visibilitychange', () => page.hidden && lose('hidden'), { signal });
  function noticeLock(): void {
    if (page.pointerLockElement || paused || options.on?.pointerLock === false) return;
    lockLostAt = performance.now();
    lose('pointerLock');
  }
  page?.addEventListener('pointerlockchange', noticeLock, { signal });
  const stops = [...hubs.map((hub) => hub.listen(listener, 'behindMenus')), keepPolled(hubs)];
  sync();

  function dispose(): void {
    disposed = true;
    paused = false;
    ended.abort();
    sync();
    for (const stop of stops.splice(0)) stop();
  }

  return {
    get paused() {
      return paused;
    },
    set(next) {
      flag(next, 'paused');
      set(next, 'set');
    },
    dispose,
  };
}
