import { autoTapper, Race } from './race.js';
import { drawMarks, drawTaps } from './strips.js';

const find = <Found extends HTMLElement>(selector: string, root: ParentNode = document): Found =>
  root.querySelector(selector) as Found;

const sliders = [...document.querySelectorAll<HTMLInputElement>('[type=range]')];
const rows = [...document.querySelectorAll('.contender')];
const auto = find<HTMLInputElement>('#auto');
const pad = find('#pad');
/** In milliseconds. The race stands still for a longer gap, as when the tab is hidden. */
const LONGEST_GAP = 250;

let race: Race;
let play: (time: number) => void;
let last = performance.now();
/** The state of the form when the race began. */
let startedWith = '';

/**
 * Starts a new race if the form has changed. Each frame asks, because after Back a browser restores the form and
 * sends no input event.
 */
function followForm(): void {
  const form = [auto.checked, ...sliders.map((slider) => slider.value)].join();
  if (form === startedWith) return;
  startedWith = form;
  const [frameRate, tickRate, stall] = sliders.map((slider) => slider.valueAsNumber);
  for (const slider of sliders) find(`output[for=${slider.id}]`).textContent = slider.value;
  race = new Race({ frameRate, tickRate, stall });
  play = auto.checked ? autoTapper(race) : (time) => race.advance(time);
}

function catchUp(now: number): void {
  if (now <= last) return;
  play(race.time + Math.min(now - last, LONGEST_GAP));
  last = now;
}

function byHand(down: boolean, event: Event): void {
  if (down) auto.checked = false;
  followForm();
  catchUp(event.timeStamp);
  if (!auto.checked) race.key(down);
}

for (const control of [...sliders, auto]) control.addEventListener('input', followForm);
pad.addEventListener('pointerdown', (event) => byHand(true, event));
for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, (event) => byHand(false, event));
for (const type of ['keydown', 'keyup'] as const) {
  addEventListener(type, (event) => {
    if (event.repeat) return;
    const onPad = event.target === pad && /^(Space|Enter)$/.test(event.code);
    if (event.key.toLowerCase() === 'j' || onPad) byHand(type === 'keydown', event);
  });
}

auto.checked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
followForm();
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  followForm();
  catchUp(now);
  drawTaps(find('#taps canvas'), race);
  find('#taps b').textContent = `${race.taps}`;
  for (const [index, { score }] of race.lanes.entries()) {
    drawMarks(find('canvas', rows[index]), race, score);
    for (const [verdict, count] of Object.entries({ ...score.counts, waiting: score.waiting.length })) {
      const cell = rows[index].querySelector(`.${verdict}`);
      if (!cell) continue;
      cell.classList.toggle('some', count > 0);
      find('b', cell).textContent = `${count}`;
    }
  }
  find('#limit').hidden = race.lanes[0].score.counts.dropped === 0;
});
