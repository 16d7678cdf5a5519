import { anything, ofType, oneOf, refuse, shape } from '../core/check/rules.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import { createInput, type Input, type InputOptions } from '../core/input/input.js';
import type { Defined } from '../core/kind.js';
import { type ActionBindings, MAPPER, mapperOf } from '../core/mapper/index.js';
import { observe, READER, readerOf } from '../core/reader/reader.js';
import { type Device, isUse } from '../core/source/control.js';
import { createSource, hubOf, type Listener } from '../core/source/source.js';
import { batch } from './changes.js';
import { replaceSettings } from './edit.js';
import { lastDeviceOf } from './last-device.js';
import { OWNERS } from './owner.js';
import { actionOf, canonical, rebind } from './rows.js';

export type ControlsOptions = Pick<InputOptions, 'source' | 'devices'>;

/** One player's bindings, settings, devices and last device, shared by all the inputs of a game. */
export interface Controls<Of extends Definitions = Definitions>
  extends Pick<Input<Of>, 'definitions' | 'devices' | 'lastDevice' | 'setDevices' | 'rebind'> {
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

function copyBindings({ slot, bindings }: ActionBindings, to: Input): void {
  // A rebind lets go of what is held, so one that would change nothing is left out.
  if (canonical(bindings) !== canonical(actionOf(to, slot.name).bindings)) rebind(to, slot.name, bindings);
}

const copySettings = ({ slot }: ActionBindings, to: Input): void =>
  replaceSettings(to, actionOf(to, slot.name), slot.changes);

/** Passes each change of `from`'s bindings and settings on to the others that have that action. */
function share(from: Input, others: () => readonly Input[]): () => void {
  const shared = mapperOf(from).actions.map((action) => ({
    action,
    bindings: action.bindings,
    changes: action.slot.changes,
  }));

  function pass(action: ActionBindings, copy: typeof copyBindings): void {
    batch(() => {
      for (const to of others()) {
        if (Object.hasOwn(to.definitions, action.slot.name)) copy(action, to);
      }
    });
  }

  return observe(from, {
    changed() {
      for (let i = 0; i < shared.length; i++) {
        const last = shared[i];
        const { action, bindings, changes } = last;
        last.bindings = action.bindings;
        last.changes = action.slot.changes;
        if (bindings !== last.bindings) pass(action, copyBindings);
        if (changes !== last.changes) pass(action, copySettings);
      }
    },
  });
}

/** Makes one player's controls from all the actions of a game. Each scene then asks them for an input. */
export function createControls<Of extends Definitions<NameOf<Of>>>(
  definitions: Of,
  options: ControlsOptions,
): Controls<Of> {
  shape({ source: anything, devices: anything })(options, 'controls options');
  const sources = [...new Set([options.source].flat())];
  const hubs = sources.map(hubOf);
  if (!hubs.length) refuse('source', options.source, 'a list of at least one');
  // The master copy of the bindings is an input on an empty source, so it queues no event and prevents no default.
  const model = createInput(definitions as Definitions, {
    source: createSource({ attach() {} }),
    devices: options.devices,
  });
  let inputs: readonly Input[] = [];
  let disposed = false;
  /** The original `setDevices` of the model, and of each input that has no devices of its own. */
  const deviceSetters = new Set([model.setDevices]);

  function setDevices(devices?: readonly Device[]): void {
    batch(() => {
      for (const set of deviceSetters) set(devices);
    });
  }

  /** Gives the input the player's devices from now on, and returns what stops that. */
  function shareDevices(input: Input): () => void {
    const own = input.setDevices;
    deviceSetters.add(own);
    input.setDevices = setDevices;
    return () => {
      deviceSetters.delete(own);
      input.setDevices = own;
    };
  }

  function checkAction(name: string, definition: Defined): void {
    // An action with no bindings, such as `bytes()`, has nothing to share.
    if (definition?.type?.routes) oneOf(Object.keys(definitions))(name, 'action of these controls');
    const { kind } = Object.hasOwn(definitions, name) ? definitions[name] : (definition ?? {});
    if (kind !== definition?.kind) refuse(`kind of "${name}"`, definition?.kind, 'that of the controls', kind);
  }

  /** A scene may define an action afresh. Its defaults are still the controls', or a reset there would rebind them all. */
  function withOwnDefaults(some: Definitions): Definitions {
    const redefined = Object.keys(some).filter(
      (name) => Object.hasOwn(definitions, name) && some[name] !== definitions[name],
    );
    const entries = redefined.map((name) => [name, { ...some[name], bindings: definitions[name].bindings }]);
    return entries.length ? { ...some, ...Object.fromEntries(entries) } : some;
  }

  function makeInput(some: Definitions, inputOptions: Omit<InputOptions, 'source'> = {}): Input {
    if (disposed) refuse('controls', 'disposed', 'able to make an input');
    ofType('object')(some, 'actions');
    ofType('object')(inputOptions, 'input options');
    if ('source' in inputOptions) refuse('key in input options', 'source', 'allowed: the controls have the source');
    for (const [name, definition] of Object.entries(some)) checkAction(name, definition as Defined);
    const input = createInput(withOwnDefaults(some), {
      ...inputOptions,
      source: sources,
      devices: inputOptions.devices ?? model.devices,
    });
    for (const action of mapperOf(model).actions) {
      if (!Object.hasOwn(some, action.slot.name)) continue;
      copyBindings(action, input);
      copySettings(action, input);
    }

    const stops = [share(input, everyone), observe(input, { changed: notify })];
    if (!inputOptions.devices) stops.push(shareDevices(input));
    const { dispose } = input;
    input.dispose = () => {
      inputs = inputs.filter((other) => other !== input);
      OWNERS.delete(input);
      for (const stop of stops.splice(0)) stop();
      dispose();
      notify();
    };
    // An input's own `lastDevice` changes only on a tick, and prompts must follow the device in a paused menu too.
    Object.defineProperty(input, 'lastDevice', { get: () => lastDeviceOf(input), set() {} });
    OWNERS.set(input, asModel);
    inputs = [...inputs, input];
    notify();
    return input;
  }

  const controls = {
    definitions,
    get inputs() {
      return inputs;
    },
    get devices() {
      return model.devices;
    },
    get lastDevice() {
      // Pads are polled by ticks, and none may be running.
      for (const hub of hubs) hub.poll();
      return lastDeviceOf(asModel);
    },
    input: makeInput,
    rebind: model.rebind,
    setDevices,
    dispose(): void {
      disposed = true;
      for (const input of inputs) input.dispose();
      for (const leave of leaves) leave();
    },

    // With these, whatever reads or edits an input's bindings can take controls.
    get contexts() {
      return inputs.length ? [...new Set(inputs.flatMap((input) => input.contexts))] : model.contexts;
    },
    get tickRate() {
      return (inputs[0] ?? model).tickRate;
    },
    [READER]: readerOf(model),
    [MAPPER]: { ...mapperOf(model), hubs },
  };
  const asModel = controls as unknown as Input;
  const everyone = (): Input[] => [asModel, ...inputs];
  const notify = (): void => readerOf(model).notify('changed');
  share(asModel, everyone);

  const listener: Listener = {
    input: controls,
    hear({ device }, change): undefined {
      // Events may have no timestamp, so only a listener to all the sources can tell which device was used last.
      if (isUse(change)) for (let i = 0; i < hubs.length; i++) hubs[i].use(device);
    },
  };
  const leaves = hubs.map((hub) => hub.listen(listener, true));
  return controls as unknown as Controls<Of>;
}
