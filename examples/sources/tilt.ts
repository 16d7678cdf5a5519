import { createSource, type Source } from 'tickwise';

const RADIANS = Math.PI / 180;

/** In milliseconds: how long a sensor may take to send its first reading. */
const PATIENCE = 1500;

/** A phone that lies still sends no second reading, so `allowTilt` needs to know of one that came before it. */
let hasSensor = false;

/** `tilt:x` runs from -1 to 1 as the right edge of the screen dips, and is at its end at `fullTilt` degrees. */
export function tilt(fullTilt = 30): Source {
  return createSource({
    attach(sink) {
      const phone = sink.connect({ kind: 'touch', name: 'Tilt' });
      function turn({ beta, gamma, timeStamp }: DeviceOrientationEvent): void {
        if (beta === null || gamma === null) return; // There is no sensor.
        hasSensor = true;
        // `gamma` alone jumps when the phone is upright, so find how much of gravity lies across the screen.
        const [pitch, roll, turned] = [beta * RADIANS, gamma * RADIANS, screen.orientation.angle * RADIANS];
        const across = Math.cos(pitch) * Math.sin(roll) * Math.cos(turned) + Math.sin(pitch) * Math.sin(turned);
        const degrees = Math.asin(Math.max(-1, Math.min(1, across))) / RADIANS;
        sink.set(phone, 'tilt:x', degrees / fullTilt, timeStamp);
      }
      // A hidden page gets no readings, so the last one would stick.
      const letGo = (): void => sink.cancel(phone);
      addEventListener('deviceorientation', turn);
      document.addEventListener('visibilitychange', letGo);
      return () => {
        removeEventListener('deviceorientation', turn);
        document.removeEventListener('visibilitychange', letGo);
      };
    },
  });
}

/**
 * Whether tilting works here. Call it from a `click` listener: iOS sends no readings until the player agrees, and asks
 * only during a tap.
 */
export async function allowTilt(): Promise<boolean> {
  const sensor = window.DeviceOrientationEvent as { requestPermission?(): Promise<string> } | undefined;
  if (!sensor || (sensor.requestPermission && (await sensor.requestPermission()) !== 'granted')) return false;
  // A desktop browser has the event and grants it too, so only a reading shows that there is a sensor.
  hasSensor ||= await new Promise<boolean>((resolve) => {
    const signal = AbortSignal.timeout(PATIENCE);
    addEventListener('deviceorientation', ({ gamma }) => gamma !== null && resolve(true), { signal });
    signal.onabort = () => resolve(false);
  });
  return hasSensor;
}
