import { anything, list, ofType, oneOf, refuse, shape } from '../core/check/rules.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import { INPUT_RULES, type Input, type InputOptions, inputFor } from '../core/input/input.js';
import { definedAs } from '../core/kind.js';
import { actionOf } from '../core/player/actions.js';
import { type Bindable, checkDevices, PLAYER, PlayerCore } from '../core/player/player.js';

export interface ControlsOptions<Of extends Definitions = Definitions>
  extends Pick<InputOptions, 'source' | 'devices'> {
  /**
   * Groups of actions that are never live together, and so may share a key: `[playActions, gameOverActions]`. An action
   * that is in no group is live with all.
   */
  readonly scenes?: readonly (Partial<Of> | readonly NameOf<Of>[])[];
}

/** One player's bindings, settings, devices and last device, shared by all the inputs of a game. */
export interface Controls<Of extends Definitions = Definitions>
  extends Bindable<Of>,
    Pick<Input<Of>, 'setDevices' | 'rebind'> {
  /** The inputs that it has made and that are not disposed, oldest first. */
  readonly inputs: readonly Input[];
  /** Makes an input for some of the actions. It has the player's bindings and settings, now and after any change. */
  input<Some extends Definitions<NameOf<Some>>>(
    definitions: Some,
    options?: Omit<InputOptions<NoInfer<ContextOf<Some>>>, 'source'>,
  ): Input<Some>;
  /** Disposes of its inputs, and leaves its sources for good. */
  dispose(): void;
}

/** Makes one player's controls from all the actions of a game. Each scene then asks them for an input. */
export function createControls<Of extends Definitions<NameOf<Of>>>(
  definitions: Of,
  options: ControlsOptions<NoInfer<Of>>,
): Controls<Of> {
  shape({ source: anything, devices: checkDevices, scenes: list })(options, 'controls options');
  const player = new PlayerCore(definitions, options.source, options.devices);
  const known = oneOf(Object.keys(definitions));
  player.scenes = (options.scenes ?? []).map((scene) => {
    ofType('object')(scene, 'scene');
    const names = Array.isArray(scene) ? [...scene] : Object.keys(scene);
    for (const name of names) known(name, 'action in scenes');
    return names;
  });

  function checkActions(some: Definitions): void {
    ofType('object')(some, 'actions');
    for (const name of Object.keys(some)) {
      const { kind, type } = definedAs(name, some[name]);
      // An action with no bindings, such as `bytes()`, may be the input's own.
      if (type.routes) known(name, 'action of these controls');
      const expected = Object.hasOwn(definitions, name) ? definitions[name as NameOf<Of>].kind : kind;
      if (kind !== expected) refuse(`kind of "${name}"`, kind, 'that of the controls', expected);
    }
  }

  const controls: Controls<Of> & { [PLAYER]: PlayerCore } = {
    [PLAYER]: player,
    definitions,
    get inputs() {
      return player.members.map(({ input }) => input as Input);
    },
    get devices() {
      return player.devices;
    },
    get lastDevice() {
      // Pads are polled by ticks, and none may be running.
      for (const hub of player.hubs) hub.poll();
      return player.lastDeviceOf(player);
    },
    input(some, given = {}) {
      if (player.disposed) refuse('controls', 'disposed', 'able to make an input');
      const source = (): never => refuse('key in input options', 'source', 'allowed: the controls have the source');
      shape({ ...INPUT_RULES, source })(given, 'input options');
      checkActions(some);
      const [input, start] = inputFor(player, some, given);
      start();
      return input;
    },
    rebind: (action, bindings) => player.rebind(actionOf(controls, action as string), bindings),
    setDevices: (devices) => player.setDevices(devices),
    dispose: () => player.dispose(),
  };
  player.attach(controls);
  return controls;
}
