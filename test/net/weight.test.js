import { expect, test } from 'vitest';
import { bundle } from '../../scripts/bundle.js';

const modulesOf = async (names, entry) =>
  Object.keys(
    (await bundle(`import ${names} from '${entry}'; console.log(${names.replace('* as', '')});`)).modules,
  ).join();

test('tickwise/net brings no dependency, and a server game ships no rollback', async () => {
  expect(await modulesOf('* as replay', 'tickwise/replay')).toMatch(/fflate/);
  expect(await modulesOf('* as net', 'tickwise/net')).not.toMatch(/node_modules/);
  expect(await modulesOf('{ createSender }', 'tickwise/net')).not.toMatch(/dist\/(replay|net\/peer)/);
});
