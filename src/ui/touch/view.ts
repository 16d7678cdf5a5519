import { html, nothing, svg, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Wording } from '../../bindings/wording.js';
import { amountsOf, type Finger, TRAVEL } from './fingers.js';
import { WAYS, type WidgetPlan } from './widgets.js';

const CROSS =
  'M39 1h22q6 0 6 6v26h26q6 0 6 6v22q0 6-6 6h-26v26q0 6-6 6h-22q-6 0-6-6v-26h-26q-6 0-6-6v-22q0-6 6-6h26v-26q0-6 6-6z';
/** In the order of `WAYS`. */
const TURNS = [270, 90, 0, 180];

const part = (name: string, pressed: unknown): string => (pressed ? `${name} pressed` : name);

function dpad(plan: WidgetPlan, finger: Finger | undefined): TemplateResult {
  const amounts = finger ? amountsOf(finger) : [];
  const arm = (way: string, index: number): unknown =>
    plan.targets[index]
      ? svg`<g part=${part(way, amounts[index])} transform="rotate(${TURNS[index]} 50 50)">
          <rect class="arm" x="35" y="3" width="30" height="32" rx="4" /><path class="tip" d="M43 21l7-7l7 7" />
        </g>`
      : nothing;
  return html`<svg viewBox="0 0 100 100"><path class="cross" d=${CROSS} />${WAYS.map(arm)}</svg>`;
}

function knob(plan: WidgetPlan, finger: Finger | undefined): TemplateResult {
  const reach = ((finger?.home.box.width ?? 0) / 2) * TRAVEL;
  const along = (tilt = 0, lane: number): number => (plan.targets[lane + +(tilt > 0)] ? tilt * reach : 0);
  const translate = `${along(finger?.x, 0)}px ${along(finger?.y, 2)}px`;
  return html`<div part="knob" class="knob" style=${styleMap({ translate })}></div>`;
}

export function drawWidget(plan: WidgetPlan, finger: Finger | undefined, words: Wording): TemplateResult {
  const { key, kind } = plan;
  const actions = [...new Set(plan.targets.flatMap((target) => target?.action.slot.name ?? []))];
  const label = actions.map(words.name).join(', ');
  const content = kind === 'button' ? label : (kind === 'dpad' ? dpad : knob)(plan, finger);
  const translate = plan.floating && finger ? `${finger.shiftX}px ${finger.shiftY}px` : undefined;
  return html`${plan.floating ? html`<div part="zone" class="zone" data-key=${key}></div>` : nothing}<div
      class="widget ${kind}" part=${part(kind, finger)} data-key=${key} data-action=${actions[0]}
      role=${kind === 'button' ? 'button' : 'img'} aria-label=${label} style=${styleMap({ translate })}
    >${content}</div>`;
}
