import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { delimiter, join } from 'node:path';

/** What the tests run: the setting that names it, where else to look, and Debian's package. */
const PROGRAMS = {
  chromium: {
    setting: 'CHROME_PATH',
    names: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    places: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    debian: 'chromium',
  },
  // It opens a page in a quarter of the whole browser's time. Where it is missing, the whole browser serves.
  headless: { setting: 'HEADLESS_SHELL_PATH', names: ['chromium-headless-shell'], debian: 'chromium-headless-shell' },
  firefox: {
    setting: 'FIREFOX_PATH',
    names: ['firefox-esr', 'firefox'],
    places: ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:\\Program Files\\Mozilla Firefox\\firefox.exe'],
    debian: 'firefox-esr',
  },
  webkit: { setting: 'WEBKIT_DRIVER_PATH', names: ['WebKitWebDriver'], debian: 'webkit2gtk-driver' },
  xvfb: { setting: 'XVFB_PATH', names: ['Xvfb'], debian: 'xvfb' },
  xdotool: { setting: 'XDOTOOL_PATH', names: ['xdotool'], debian: 'xdotool' },
  redis: { setting: 'REDIS_PATH', names: ['redis-server'], debian: 'redis-server' },
  cc: { setting: 'CC_PATH', names: ['cc', 'gcc', 'clang'], debian: 'gcc' },
  sdl: {
    setting: 'SDL_PATH',
    names: [],
    places: [
      `/usr/lib/${machine()}-linux-gnu/libSDL2-2.0.so.0`,
      '/usr/lib64/libSDL2-2.0.so.0',
      '/usr/lib/libSDL2-2.0.so.0',
    ],
    debian: 'libsdl2-2.0-0',
  },
};

const onPath = (names) => names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name)));

function locate(program) {
  const { setting, names, places = [] } = PROGRAMS[program];
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} names ${chosen}, which does not exist.`);
  return chosen || [...onPath(names), ...places].find(existsSync);
}

/** The path of a program that a test needs. A missing one fails the test with the command that mends it. */
export function findProgram(program) {
  const { setting, debian } = PROGRAMS[program];
  const path = locate(program);
  if (path) return path;
  throw new Error(`The tests need ${program}. Run \`sudo apt-get install ${debian}\`, or set ${setting} to its path.`);
}

export const findHeadlessChromium = () => locate('headless') ?? findProgram('chromium');

/** Installs the programs that are missing, where that needs no password. */
export function installPrograms() {
  const missing = Object.keys(PROGRAMS).filter((program) => !locate(program));
  if (!missing.length || !onPath(['apt-get']).some(existsSync)) return;
  const [command, ...prefix] = process.getuid() === 0 ? ['apt-get'] : ['sudo', '-n', 'apt-get'];
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  spawnSync(command, [...prefix, 'update', '-qq'], options);
  const install = (names) =>
    spawnSync(command, [...prefix, 'install', '-y', '-qq', '--no-install-recommends', ...names], options).status === 0;
  const packages = [...missing.map((program) => PROGRAMS[program].debian), 'libc6-dev', 'fonts-dejavu-core'];
  // A package that this distribution lacks fails the whole call, and must not stop the others.
  if (!install(packages)) for (const name of packages) install([name]);
}
