import { createHash } from 'node:crypto';
import type { SessionEvent } from '../../../shared/debate/events';
import { applyEvent, type Session } from '../../../shared/debate/session';
import type { Action } from '../../../shared/debate/statement';
import { RostrumError } from '../../../shared/errors';
import { debateInMemory } from '../../debate/round-loop';
import { ModelFault } from '../../models/models';
import { candlesOf } from '../debates/research';
import type { Foundation } from '../foundation';
import type { BacktestStore } from './backtest-store';
import { plainCall, plainVoice } from './plain-call';
import type { RunSpending } from './run-spending';
import { Walk, type AssetRef, type Opened } from './walk';

export interface ModelRunParts {
  foundation: Foundation;
  store: BacktestStore;
  spending: RunSpending;
  signal: AbortSignal;
  /** All or nothing, and only while the run is this process's. */
  write(work: () => void): void;
}

/** The same every time, so that a model's replies to a debate that was broken off are found again. */
export function sessionIdOf({ id, asset }: AssetRef, closedAt: number): string {
  return createHash('sha256').update(`${id} ${asset} ${closedAt}`).digest('hex').slice(0, 12);
}

/** A reply that can't be read leaves that date out of the baseline. */
async function askPlainly(session: Session, walk: Walk, parts: ModelRunParts): Promise<Action | undefined> {
  const choice = session.verdict && plainVoice(session, walk.setup.options);
  if (!choice) return undefined;
  try {
    return await parts.spending.ask(session, choice, plainCall(session), parts.signal);
  } catch (error) {
    if (error instanceof ModelFault) return undefined;
    throw error;
  }
}

async function decide(asset: AssetRef, opened: Opened, walk: Walk, parts: ModelRunParts): Promise<void> {
  const { foundation, store, spending, signal, write } = parts;
  const { models, scores, log } = foundation;
  const { session, research } = opened;
  const id = sessionIdOf(asset, walk.bar(opened.index).closedAt);
  // Before anything is spent, so that the budget counts it even after a crash.
  write(() => store.linkSession(asset.id, id));
  const begun = { ...session, id, dossier: scores.recall(session.dossier, session.terms) };
  const { verdict } = walk.replay.decide(begun);
  const before: SessionEvent[] = verdict ? [{ type: 'rules-verdict', verdict }] : [];
  const { events, ended } = await debateInMemory(before.reduce(applyEvent, begun), {
    signal,
    ask: (turn, choice) => spending.ask(begun, choice, turn.byModel(choice), signal),
  });
  walk.add(walk.decisionOf(opened, ended, await askPlainly(ended, walk, parts)));
  write(() => {
    const usage: SessionEvent = { type: 'usage', usage: models.usage(id) };
    if (!log.revive(id)) log.create(begun, candlesOf(research), [...before, ...events, usage]);
    if (ended.scoring) scores.keep(ended.dossier, ended.terms);
    store.saveBatch(asset.id, walk.takeBatch());
    store.update(asset.id, { usage: spending.usage() });
  });
}

/** One debate after another, each stored as it ends. One that is broken off starts again from its stored replies. */
export async function decideWithModels(asset: AssetRef, parts: ModelRunParts): Promise<void> {
  const walk = await Walk.load(asset, parts.foundation);
  for (const index of walk.remaining()) {
    // Stored replies come back without a pause, and the window must have its turn.
    await parts.foundation.clock.sleep(0, parts.signal);
    const opened = await walk.open(index).catch((error: unknown) => {
      if (!(error instanceof RostrumError)) throw error;
      walk.addFailure(index, error.message);
      parts.write(() => parts.store.saveBatch(asset.id, walk.takeBatch()));
    });
    if (opened) await decide(asset, opened, walk, parts);
  }
}
