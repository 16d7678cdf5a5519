import { createSource, type Device, type Sink, type Source } from 'tickwise';

const [NOTE_OFF, NOTE_ON, CONTROLLER, BEND] = [0x80, 0x90, 0xb0, 0xe0];
const ALL_NOTES_OFF = 123;

/** Notes are `midi:0` to `midi:127`, knobs and pedals `midi:cc0` and up, and the pitch wheel is `midi:bend`. */
export function midi(access: MIDIAccess): Source {
  return createSource({
    attach(sink) {
      const devices = new Map<MIDIInput, Device>();
      function follow(): void {
        for (const [port, device] of devices) {
          if (port.state === 'connected') continue;
          sink.disconnect(device);
          devices.delete(port);
          port.onmidimessage = null;
        }
        access.inputs.forEach((port) => {
          if (port.state !== 'connected' || devices.has(port)) return;
          const device = sink.connect({ kind: 'pad', name: port.name ?? 'MIDI' });
          devices.set(port, device);
          port.onmidimessage = (message) => send(sink, device, message);
        });
      }
      follow();
      access.addEventListener('statechange', follow);
      return () => {
        access.removeEventListener('statechange', follow);
        for (const port of devices.keys()) port.onmidimessage = null;
      };
    },
  });
}

function send(sink: Sink, device: Device, { data, timeStamp }: MIDIMessageEvent): void {
  if (!data) return;
  const [status, first, second] = data;
  const type = status & 0xf0; // The other four bits are the channel.
  // Many instruments end a note with a note-on of velocity 0.
  if (type === NOTE_ON) sink.set(device, `midi:${first}`, second ? 1 : 0, timeStamp);
  else if (type === NOTE_OFF) sink.set(device, `midi:${first}`, 0, timeStamp);
  else if (type === BEND) sink.set(device, 'midi:bend', (second * 128 + first - 8192) / 8191, timeStamp);
  else if (type === CONTROLLER && first === ALL_NOTES_OFF) {
    for (let note = 0; note < 128; note++) sink.set(device, `midi:${note}`, 0, timeStamp);
  } else if (type === CONTROLLER) sink.set(device, `midi:cc${first}`, second / 127, timeStamp);
}
