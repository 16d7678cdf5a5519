import { TickwiseError } from '../../core/check/error.js';
import { refuse } from '../../core/check/rules.js';
import { checkInput } from '../../core/input/parts.js';
import { findPlayer } from '../../core/player/player.js';
import { type Readable, readerOf } from '../../core/reader/reader.js';
import { describe, differences } from '../file/actions.js';
import { checkActionsAndPlayers } from '../file/header.js';
import { checkLimit } from '../file/limits.js';

/** Checks that these inputs or readers can be in one recording, and gives them as a list. */
export function toPlayers(targets: Readable | readonly Readable[]): Readable[] {
  const players = [targets].flat();
  if (!players.length) refuse('inputs to record', targets, 'a list of at least one');
  for (const [index, player] of players.entries()) {
    if (findPlayer(player)) checkInput(player, 'input to record');
    readerOf(player, 'input to record');
    const [first] = players;
    const [problem] = differences(first.definitions, player.definitions, 'in player 0', `in player ${index}`).concat(
      player.tickRate === first.tickRate ? [] : `player ${index} has another tickRate than player 0`,
      players.indexOf(player) === index ? [] : `player ${index} is in the list twice`,
    );
    if (problem) throw new TickwiseError('invalid', `These players cannot share a recording: ${problem}.`);
  }
  checkActionsAndPlayers(describe(players[0].definitions), players.length);
  checkLimit('snapshotBytes', readerOf(players[0]).layout.length);
  return players;
}
