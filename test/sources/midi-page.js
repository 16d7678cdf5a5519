// The recipe on a stand-in for MIDIAccess, since a test machine has no MIDI port.
import { axis, button, createInput } from 'tickwise';
import { bindControl, captureControl } from 'tickwise/bindings';
import { midi } from '../../examples/sources/midi.ts';

const access = Object.assign(new EventTarget(), { inputs: new Map() });
const ports = {};
const changed = () => access.dispatchEvent(new Event('statechange'));

export function plug(name) {
  ports[name] = Object.assign(ports[name] ?? { name, onmidimessage: null }, { state: 'connected' });
  access.inputs.set(name, ports[name]);
  changed();
}

export function unplug(name) {
  ports[name].state = 'disconnected';
  access.inputs.delete(name);
  changed();
}

export const send = (name, data) =>
  ports[name].onmidimessage(new MIDIMessageEvent('midimessage', { data: Uint8Array.from(data) }));
export const listening = () => Object.keys(ports).filter((name) => ports[name].onmidimessage);

plug('Piano');
export const input = createInput(
  { note: button(['midi:60']), pedal: button(['midi:cc64']), knob: axis(['midi:cc1']), bend: axis(['midi:bend']) },
  { source: midi(access) },
);

export function tick() {
  input.tick();
  return input.actions;
}

export async function rebindByPlaying(note) {
  const captured = captureControl(input);
  send('Piano', [0x90, note, 90]);
  send('Piano', [0x80, note, 0]);
  bindControl(input, 'note', await captured);
  return captured;
}
