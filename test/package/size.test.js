import { expect, test, vi } from 'vitest';
import { BUTTONS_ONLY, bundle, gzippedSize } from '../../scripts/bundle.js';

/** docs/performance.md says where the bytes go. */
const CEILING = 23.6 * 1024;

test('a game with only buttons stays under its ceiling, and ships no other feature', async () => {
  const { code } = await bundle(BUTTONS_ONLY);
  const others = /keepCharge|deadZone|holdProgress|strays|invertX|requestPointerLock|vibrationActuator|customElements/g;
  expect(code.match(others)).toBeNull();
  expect(code).toContain('getGamepads');
  expect(gzippedSize(code)).toBeLessThanOrEqual(CEILING);
});

test('a production bundle has no hints, and still refuses bad input with a code', async () => {
  const { code } = await bundle(`
    import { button } from 'tickwise';
    try {
      button(['Spcae']);
    } catch (error) {
      report(error);
    }`);
  const report = vi.fn();
  new Function('report', code)(report);
  expect(code).not.toContain('Did you mean');
  expect(report.mock.calls).toMatchObject([[{ code: 'invalid', value: 'Spcae', message: 'Bad control: "Spcae".' }]]);
});

test.each(['controlsMenu', 'touchControls, actionPrompt, canvasMenu, drawPrompt'])(
  '%s loads no library with the game',
  async (names) => {
    const { firstLoad } = await bundle(`import { ${names} } from 'tickwise/ui'; console.log(${names});`);
    const files = firstLoad.flatMap(({ modules }) =>
      Object.keys(modules).filter((file) => modules[file].renderedLength),
    );
    expect(files.filter((file) => file.includes('dist/ui/')).length).toBeGreaterThan(0);
    expect(files.filter((file) => /node_modules\/(lit|tabbable)/.test(file))).toEqual([]);
  },
);
