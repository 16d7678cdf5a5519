import { type Readable, readerOf } from '../../core/reader/reader.js';
import { type Settings, settingsOf } from '../file/settings.js';

const differs = (now: Settings, other = now): boolean => JSON.stringify(other) !== JSON.stringify(now);

/** Follows the settings that each player's reader really went by, whenever in a tick `configure` was called. */
export class SettingsLog {
  readonly #players: readonly Readable[];
  readonly #settings: Settings[];
  /** The options that each reader was using when it was last checked. */
  readonly #seen: unknown[] = [];
  /** The settings in a header that was taken just before this tick. */
  #promised: readonly Settings[] | undefined;
  #changed = false;

  constructor(players: readonly Readable[]) {
    this.#players = players;
    this.#settings = players.map((player) => settingsOf(player));
  }

  /** A later callback may still call `configure` before the tick, and then the header is out of date. */
  promise(settings: readonly Settings[]): void {
    this.#promised = settings;
  }

  /** Call it when a player has ticked. */
  look(index: number): void {
    const { obeyed } = readerOf(this.#players[index]);
    if (obeyed === this.#seen[index] && !this.#promised) return;
    this.#seen[index] = obeyed;
    const now = settingsOf(this.#players[index], obeyed);
    this.#changed ||= differs(now, this.#settings[index]) || differs(now, this.#promised?.[index]);
    this.#settings[index] = now;
  }

  /** Call it when all have. Gives everyone's settings if they changed with this tick. */
  takeChange(): readonly Settings[] | undefined {
    const changed = this.#changed;
    this.#changed = false;
    this.#promised = undefined;
    return changed ? this.#settings : undefined;
  }
}
