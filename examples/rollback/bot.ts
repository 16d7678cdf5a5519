import { manual } from 'tickwise';
import { distance, type Game, REACH } from './sim.js';

/** The second player, until somebody takes over. It presses controls of its own, as a person would press keys. */
export const botSource = manual({ kind: 'pad', name: 'Bot' });

export function playBot({ players: [, bot], ball }: Game): void {
  // It goes round the ball to the side of its own goal, and kicks from there.
  const behind = bot.x > ball.x + 6;
  const x = ball.x + (behind ? 12 : 40) - bot.x;
  const y = ball.y * 1.08 + (behind ? 0 : ball.y > 0 ? -32 : 32) - bot.y;
  botSource.set('bot:left', +(x < -8));
  botSource.set('bot:right', +(x > 8));
  botSource.set('bot:up', +(y < -8));
  botSource.set('bot:down', +(y > 8));
  botSource.set('bot:kick', +(behind && distance(bot, ball) < REACH - 8));
}
