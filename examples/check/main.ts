import { button, createInput } from 'tickwise';
import { browser, listen } from 'tickwise/dom';
import { offerFile } from '../shared/files.js';
import { find, setText } from '../shared/page.js';
import { listPads } from './raw-events.js';
import { type Task, tasksForThisDevice } from './tasks.js';
import { differencesOf, type Result, startTrial, type Trial } from './trial.js';

const LOG_LINES = 12;
const UNKNOWN_PAD = 'The browser does not know the layout of this pad, so a game needs a mapping for it.';

const stage = find('.stage');
const results: Result[] = [];
let tasks = tasksForThisDevice();
let trial: Trial | undefined;
/** How things stood before each step forward, for Back. */
const history: { tasks: Task[]; checked: number }[] = [];

function addItem(list: string, textContent: string, className = ''): void {
  find(list).append(Object.assign(document.createElement('li'), { textContent, className }));
}

function log(list: string, at: number, line: string): void {
  addItem(`#${list}`, `${(at / 1000).toFixed(3)} ${line}`);
  if (find(`#${list}`).children.length > LOG_LINES) find(`#${list} li`).remove();
}

function show(progress: string, ask: string, note = ''): void {
  setText('#progress', progress);
  setText('#ask', ask);
  setText('#note', note);
}

function showSummary(): void {
  const differing = results.filter((result) => differencesOf(result).length).length;
  const verdict = differing ? `${differing} of ${results.length} checks differ.` : 'Tickwise read all that you did.';
  if (results.length)
    show('Finished', verdict, differing ? 'If you did as asked, please save the file and report it.' : '');
  else show('Finished', 'Nothing was checked.');
}

function showResults(): void {
  find('#results').replaceChildren();
  for (const result of results) {
    const differences = differencesOf(result);
    const name = result.name[0].toUpperCase() + result.name.slice(1);
    addItem('#results', [`${name}.`, ...differences].join(' '), differences.length ? 'differs' : '');
  }
  find<HTMLButtonElement>('#save').disabled = !results.length;
  find<HTMLButtonElement>('#back').disabled = !history.length;
}

/** Starts the first of the tasks that are left, from its beginning. */
function begin(): void {
  trial?.stop();
  trial = undefined;
  showResults();
  if (tasks[0]?.needsLayout && !listPads().some((pad) => pad?.mapping === 'standard')) tasks.shift();
  const [task] = tasks;
  for (const id of ['#next', '#skip', '#none']) find(id).hidden = !task;
  setText('#again', task ? 'Try again' : 'Start again');
  if (!task) {
    showSummary();
    return;
  }
  for (const id of ['#sent', '#read']) find(id).replaceChildren();
  setText('#none', `I have no ${task.device}`);
  // Otherwise Space would press the button that was clicked last.
  stage.focus({ preventScroll: true });
  const progress = `${results.length + 1} of ${results.length + tasks.length}`;
  // The press that makes a browser show a pad may never be reported, so it must not be one of those that are counted.
  const asleep = task.device === 'gamepad' && !listPads().some(Boolean);
  find<HTMLButtonElement>('#next').disabled = asleep;
  if (asleep) {
    waitForPad(task, progress);
    return;
  }
  const isUnknown = task.device === 'gamepad' && listPads().some((pad) => pad && pad.mapping !== 'standard');
  show(progress, task.ask, isUnknown ? UNKNOWN_PAD : '');
  trial = startTrial(isUnknown ? { ...task, ...task.onUnknownPad } : task, stage, { log, onDone: finish });
}

function waitForPad(task: Task, progress: string): void {
  show(progress, 'Press any button on your gamepad.', 'A browser shows a pad only after that.');
  const timer = setInterval(() => {
    const waiting = tasks[0] === task && !trial;
    if (waiting && !listPads().some(Boolean)) return;
    clearInterval(timer);
    if (waiting) begin();
  }, 100);
}

/** Leaves these tasks behind, with the result of the one that was tried. */
function leave(left: readonly Task[], result?: Result): void {
  if (!left.length) return;
  history.push({ tasks, checked: results.length });
  if (result) results.push(result);
  tasks = tasks.filter((task) => !left.includes(task));
  begin();
}

const finish = (): void => trial && leave(tasks.slice(0, 1), trial.result);
const skip = (): void => leave(tasks.slice(0, 1));
const skipDevice = (): void => leave(tasks.filter(({ device }) => device === tasks[0].device));

function back(): void {
  const before = history.pop();
  if (!before) return;
  tasks = before.tasks;
  results.length = before.checked;
  begin();
}

function save(): void {
  const { platform, userAgent } = navigator;
  const file = { format: 'tickwise-device-check', version: 1, platform, userAgent, tasks: results };
  // One line for each task and each step, so that it can be read before it is shared.
  const text = JSON.stringify(file).replace(/\{"(at|name)":/g, '\n$&');
  offerFile(new TextEncoder().encode(`${text}\n`), 'device-check.json');
  stage.focus({ preventScroll: true });
}

const again = (): void => (tasks.length ? begin() : location.reload());
for (const [id, choose] of Object.entries({ next: finish, again, skip, none: skipDevice, back, save })) {
  // The second click of a double click was not meant for the next task.
  find(`#${id}`).onclick = ({ detail }) => (detail > 1 ? stage.focus({ preventScroll: true }) : choose());
}

// No task asks for these buttons, so someone with only a pad can get through. They have a source of their own, which
// leaves each trial's as it would be in a replay.
const padChoices = { next: button(['PadStart']), back: button(['PadSelect']) };
listen(createInput(padChoices, { source: browser(find('header')) }), {
  next: () => (tasks[0]?.device === 'gamepad' ? finish() : skipDevice()),
  back,
});
begin();
