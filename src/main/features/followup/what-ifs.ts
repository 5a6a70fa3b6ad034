import type { Terms } from '../../../shared/debate/events';
import type { ResearchStep } from '../../../shared/debate/research';
import { openSession, type Session } from '../../../shared/debate/session';
import { indexFacts, newestClose } from '../../../shared/dossier/dossier';
import { badInput } from '../../../shared/errors';
import type { WhatIfRequest } from '../../../shared/followup/requests';
import type { Estimate } from '../../../shared/models';
import { CLOSES, assumeFacts, type Altered } from '../../debate/followup/what-if/assume';
import { settle } from '../../debate/followup/what-if/dependants';
import { movePrice } from '../../debate/followup/what-if/move-price';
import { reweigh } from '../../debate/followup/what-if/reweigh';
import { formatOf } from '../../debate/formats';
import { researchEvents, researchThatStands } from '../../debate/research/events';
import { packAhead } from '../../debate/sessions/candle-sets';
import { newSessionId, type SessionCandles } from '../../debate/sessions/session-log';
import { estimateOf } from '../debates/debate-run';
import { repricer } from '../debates/reprice';
import type { Engine } from '../engine';
import { readEnded, voicesFor } from './terms';

/** A what-if that is ready to start: nothing is stored or spent yet. */
export interface PreparedWhatIf {
  session: Session;
  candles: SessionCandles;
  /** The original's, which is not done again. */
  research: ResearchStep[];
  /** Null when no model speaks. */
  estimate: Estimate | null;
}

/** The original's scores of the headlines are in its dossier, and no model is to write over them. */
const SCORES_STAND = {
  type: 'headlines-scored',
  scoring: { status: 'done', note: null },
  rescored: null,
} as const;

function candlesOf({ log }: Engine, { id }: Session): SessionCandles {
  const daily = log.candles(id, 'daily');
  return { bars: log.candles(id), daily: daily.length > 0 ? daily : null };
}

/** Null when the price stays where it was. */
function closeAsked({ dossier }: Session, { move, facts = {} }: WhatIfRequest): number | null {
  const last = newestClose(indexFacts(dossier.facts))?.value ?? Number.NaN;
  const asked = [...CLOSES.flatMap((id) => facts[id] ?? []), ...(move ? [(last * (100 + move)) / 100] : [])];
  if (asked.length > 1) throw badInput('Give a price move or a new close, not both.');
  const [close = last] = asked;
  if (!(close > 0)) throw badInput('A price must be above 0.');
  return close === last ? null : close;
}

/** Runs a stored debate again with something changed. It reads the session's own dossier and candles, and no source. */
export class WhatIfs {
  constructor(private readonly parts: Engine) {}

  async prepare(request: WhatIfRequest): Promise<PreparedWhatIf> {
    const { log, models, reader } = this.parts;
    const ended = readEnded(this.parts, request.id);
    const changeable = formatOf(ended).changeable(ended);
    if ('refused' in changeable) throw badInput(changeable.refused);
    const original = log.read(request.id);
    const { startedBy: _startedBy, ...kept } = original.terms;
    const weighed = reweigh(kept, request.weights ?? {});
    const inWorker = reader.runIf(reader.hasManyCandles(original.id), 'alterWhatIf', { original, request });
    const { candles, ...altered } = await (inWorker ?? this.alter(original, request));
    await packAhead(candles.bars);
    const { seating, calls } = voicesFor(this.parts, original, request);
    const isRevoiced = Object.entries(seating).some(
      ([seat, voice]) => voice?.model !== kept.seating[seat]?.model,
    );
    const changes = [...altered.changes, ...weighed.changes, ...(isRevoiced ? ['Other voices speak'] : [])];
    const terms: Terms = {
      ...weighed.terms,
      seating,
      calls,
      sample: null,
      hypothetical: { of: original.id, changes },
    };
    const notice = `Hypothetical: a what-if on session ${original.id}, never scored. ${changes.join('. ') || 'Nothing is changed'}.`;
    const notes = [
      notice,
      ...(log.isImported(original.id)
        ? ['Its original was imported, so its facts are only that file’s claim.']
        : []),
      ...(altered.notes.length > 0 ? [altered.notes.join(' ')] : []),
      ...original.dossier.notes,
    ];
    // The original's turning points were found on its own facts and weights.
    const { turningPoints: _turningPoints, ...changed } = altered.dossier;
    const isChanged = altered.changes.length + weighed.changes.length > 0;
    const session = openSession(newSessionId(), {
      type: 'started',
      dossier: { ...(isChanged ? changed : altered.dossier), notes },
      terms,
    });
    const research = researchThatStands(original, session.dossier);
    const estimate = await estimateOf(models, { ...session, research, scoring: SCORES_STAND.scoring });
    return { session, candles, research, estimate };
  }

  /** Returns the new session's id at once; the debate goes on by itself. */
  start({ session, candles, research }: PreparedWhatIf): string {
    const wouldScore = session.terms.seating.news && session.dossier.news;
    this.parts.running.start([session], candles, [
      ...(wouldScore ? [SCORES_STAND] : []),
      ...researchEvents(research),
    ]);
    return session.id;
  }

  /** The dossier and the candles with the request's changes. */
  async alter(original: Session, request: WhatIfRequest): Promise<Altered & { candles: SessionCandles }> {
    const { dossier, terms } = original;
    const stored = candlesOf(this.parts, original);
    const close = closeAsked(original, request);
    const prices =
      close === null ? null : await (await repricer(original, stored, this.parts.services()))(close);
    const moved = prices ? movePrice(dossier, prices, terms.rules) : { dossier, changes: [], notes: [] };
    const values = Object.entries(request.facts ?? {}).filter(([id]) => !CLOSES.includes(id));
    const set = assumeFacts(moved.dossier, Object.fromEntries(values), terms.rules);
    const [changes, notes] = [
      [...moved.changes, ...set.changes],
      [...moved.notes, ...set.notes],
    ];
    // With the facts as they were, so are the prompts, and the stored replies serve again at no cost.
    if (changes.length === 0) return { dossier, changes, notes, candles: stored };
    const supposed = { changes, barTime: prices?.candles.bars.at(-1)?.time ?? null };
    const settled = { ...settle(set.dossier, dossier, terms.rules), supposed };
    return { dossier: settled, changes, notes, candles: prices?.candles ?? stored };
  }
}
