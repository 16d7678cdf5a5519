import { list, ofType, refuse } from '../check/rules.js';
import { type ControlTest, DEVICE_KINDS } from '../controls/catalog.js';
import type { Route } from '../controls/route.js';
import type { Definitions } from '../definition.js';
import { type Defined, definedAs, routesOf } from '../kind.js';
import { Observed } from '../observed.js';
import { NO_CHANGES, type Options } from '../snapshot/slot.js';
import { type Change, type Control, type Device, hears, moveToFront } from '../source/control.js';
import { type Hub, hubOf, type Listener, type Source } from '../source/source.js';
import type { Link } from '../toolkit.js';

/** What has a player's bindings: an input, or the player's controls. */
export interface Bindable<Of extends Definitions = Definitions> {
  readonly definitions: Of;
  /** The devices that it listens to, or undefined for all. */
  readonly devices: readonly Device[] | undefined;
  /** The device that the player used last. A drifting stick or a nudged mouse is no use. */
  readonly lastDevice: Device | undefined;
}

/** One action, as its player has set it up. Each field is replaced and never edited, so a change shows by identity. */
export interface PlayerAction {
  readonly name: string;
  readonly definition: Defined;
  bindings: readonly unknown[];
  routes: readonly Route[];
  /** Routes that are not bindings, such as those of on-screen controls. Nothing rebinds, lists or saves them. */
  added: readonly Route[];
  /** The settings that `configure` has changed. */
  changes: Options;
}

/** An input, as its player sees it. */
export interface Member {
  readonly input: Omit<Bindable, 'lastDevice'> & {
    lastDevice: Device | undefined;
    dropped: number;
    readonly contexts: readonly string[];
    readonly tickRate: number;
    readonly paused: boolean;
    readonly stopped: boolean;
    dispose(): void;
  };
  hear(control: Control, change: Change): void;
  claims(control: Control, shortcut?: boolean): boolean;
  binds(test: ControlTest): boolean;
  /** Its links on a control of one of its devices. */
  linksOn(control: Control): readonly Link[];
  /** Routes the events that have arrived, because the rules are about to change. */
  catchUp(): void;
  /** Takes on the player's bindings, settings and devices, and its own contexts and pause, as they are now. */
  obey(): void;
}

export interface PlayerObserver {
  /** Bindings, settings, devices, pad set-ups, the list of inputs, or an input's contexts or pause have changed. */
  changed?(): void;
  /** The player has used another device. */
  switched?(): void;
  /** A controls menu has opened for the player. */
  menuOpened?(): void;
}

/** One `createPause`, as one of its players sees it. */
export interface PauseHold {
  /** One of the player's inputs, or the controls and so all of them. */
  readonly target: Bindable;
  /** The action that toggles it. */
  readonly action: string | undefined;
  held: boolean;
}

/** A pad's name, and the raw control behind each standard one. */
export type PadSetUp = readonly [id: string, controls: Readonly<Record<string, string | undefined>>];

export function checkDevices(devices: unknown, name: string): void {
  list(devices, name);
  for (const device of devices as Device[]) {
    if (!DEVICE_KINDS.includes(device?.kind)) refuse(name, device, 'a device, such as source.keyboard');
  }
}

/** Owns one person's bindings, settings and devices. Every input belongs to one player, and reads them from here. */
export class PlayerCore extends Observed<PlayerObserver> implements Listener {
  readonly sources: readonly Source[];
  readonly hubs: readonly Hub[];
  /** In the order in which the game declared them. */
  readonly actions = new Map<string, PlayerAction>();
  /** The game's handle on this player: the controls, or the one input of `createInput`. */
  handle!: Bindable;
  devices: readonly Device[] | undefined;
  /** The devices of its sources that have been used, latest first. */
  readonly used: Device[];
  /** The letter on each key, as learnt so far. */
  readonly keyLetters = new Map<string, string>();
  padSetUps: readonly PadSetUp[] = [];
  /** Groups of actions that are never live together. */
  scenes: readonly (readonly string[])[] = [];
  /** What `tickwise/bindings` knows of the save that was loaded. A game that loads none does not ship its code. */
  saveState: object | undefined;
  pauses: readonly PauseHold[] = [];
  /** Replaced and never edited, so that one may come or go while they are called. */
  members: readonly Member[] = [];
  disposed = false;

  #leaves: (() => void)[] = [];
  #batches = 0;
  #untold = false;

  constructor(definitions: Definitions, source: Source | readonly Source[], devices?: readonly Device[]) {
    super();
    ofType('object')(definitions, 'actions');
    for (const name of Object.keys(definitions)) this.actionFor(name, definedAs(name, definitions[name]));
    this.sources = [source].flat();
    this.hubs = [...new Set(this.sources.map(hubOf))];
    if (!this.hubs.length) refuse('source', source, 'a list of at least one');
    this.devices = devices?.slice();
    const isOwn = (device: Device): boolean =>
      this.hubs.some(({ sink }) => sink.controls.some((control) => control.device === device));
    this.used = [...new Set(this.hubs.flatMap((hub) => hub.used))].filter(isOwn);
  }

  /** Starts to listen to its sources, and runs `start`. If a source throws, the game gets nothing to dispose of. */
  attach(handle: Bindable, start?: () => void): void {
    this.handle = handle;
    try {
      for (const hub of this.hubs) this.#leaves.push(hub.listen(this));
      start?.();
    } catch (error) {
      for (const leave of this.#leaves) leave();
      throw error;
    }
  }

  /** An input may bring an action of its own that takes no bindings, such as `combos`. */
  actionFor(name: string, definition: Defined): PlayerAction {
    const known = this.actions.get(name);
    if (known?.definition.type === definition.type) return known;
    const { type, bindings } = definition;
    const action = { name, definition, bindings, routes: routesOf(type, bindings), added: [], changes: NO_CHANGES };
    this.actions.set(name, action);
    return action;
  }

  /** The device that was used last, among those that `listener` listens to. */
  lastDeviceOf(listener: Pick<Bindable, 'devices'>): Device | undefined {
    for (let i = 0; i < this.used.length; i++) if (hears(listener, this.used[i])) return this.used[i];
    return undefined;
  }

  /** Changes what the inputs obey. What the player did before this moment is routed first, under the old rules. */
  change(apply: () => void): void {
    for (const hub of this.hubs) hub.poll();
    for (const member of this.members) member.catchUp();
    apply();
    for (const member of this.members) member.obey();
    this.#tell();
  }

  remove(member: Member): void {
    this.members = this.members.filter((other) => other !== member);
    this.#tell();
  }

  #tell(): void {
    for (const hub of this.hubs) hub.bindingsChanged?.();
    this.#untold = true;
    this.batch(() => {});
  }

  /** Makes several changes count as one for the observers, so that nobody draws or stores half of them. */
  batch<Result>(work: () => Result): Result {
    this.#batches++;
    try {
      return work();
    } finally {
      if (!--this.#batches && this.#untold) {
        this.#untold = false;
        this.notify('changed');
      }
    }
  }

  /** Replaces fields of one of its actions. */
  update(action: PlayerAction, fields: Partial<PlayerAction>): void {
    this.change(() => Object.assign(action, fields));
  }

  rebind(action: PlayerAction, bindings: readonly unknown[]): void {
    this.update(action, { routes: routesOf(action.definition.type, bindings), bindings: [...bindings] });
  }

  /** `owner` is an input's own list, for one that was made with other devices than the player's. */
  setDevices(devices: Bindable['devices'], owner: Pick<Bindable, 'devices'> = this): void {
    if (devices !== undefined) checkDevices(devices, 'devices');
    this.change(() => Object.assign(owner, { devices: devices?.slice() }));
  }

  dispose(): void {
    if (this.disposed) return;
    this.batch(() => {
      this.disposed = this.#untold = true;
      try {
        for (const { input } of this.members) input.dispose();
      } finally {
        for (const leave of this.#leaves) leave();
      }
    });
  }

  use(device: Device): void {
    if (!moveToFront(this.used, device)) return;
    const { hubs, members } = this;
    // Events need no timestamp, so only a player of several sources can tell a later player which was used last.
    for (let i = 0; i < hubs.length; i++) moveToFront(hubs[i].used, device);
    for (let i = 0; i < members.length; i++) members[i].input.lastDevice = this.lastDeviceOf(members[i].input);
    this.notify('switched');
  }

  hear(control: Control, change: Change): undefined {
    const { members } = this;
    for (let i = 0; i < members.length; i++) members[i].hear(control, change);
  }

  claims(control: Control, shortcut?: boolean): boolean {
    const { members } = this;
    for (let i = 0; i < members.length; i++) if (members[i].claims(control, shortcut)) return true;
    return false;
  }

  binds(test: ControlTest): boolean {
    return this.members.some((member) => member.binds(test));
  }
}

/** The key under which an input or controls keep their player. */
export const PLAYER = Symbol();

export const findPlayer = (target: object): PlayerCore | undefined => (target as { [PLAYER]?: PlayerCore })?.[PLAYER];

export const playerOf = (target: object): PlayerCore =>
  findPlayer(target) ?? refuse('input', target, 'from createInput() or createControls()');

/** The players who listen to a source. */
export const playersOn = (hub: Hub): readonly PlayerCore[] => hub.players as PlayerCore[];
