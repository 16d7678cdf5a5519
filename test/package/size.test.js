import { expect, test } from 'vitest';
import { BUTTONS_ONLY, bundle, gzippedSize } from '../../scripts/bundle.js';

/** docs/performance.md says where the bytes go. */
const CEILING = 20.5 * 1024;

test('a game with only buttons stays under its ceiling, and ships no other feature', async () => {
  const { code } = await bundle(BUTTONS_ONLY);
  const others = /keepCharge|deadZone|holdProgress|strays|invertX|requestPointerLock|vibrationActuator|customElements/g;
  expect(code.match(others)).toBeNull();
  expect(code).toContain('getGamepads');
  expect(gzippedSize(code)).toBeLessThanOrEqual(CEILING);
});
